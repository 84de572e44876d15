package app

import (
	_ "embed"
	"errors"
	"syscall/js"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/pagescript"
)

//go:embed text.js
var textScript string

// pageText is the text system of a canvas.
type pageText struct {
	script js.Value // what text.js returns
	quit   <-chan struct{}
}

func newTextSystem(p platform) textSystem {
	b, ok := p.(*browser)
	if !ok {
		return new(ownText)
	}
	attach, err := pagescript.Load(textScript)
	if err != nil {
		panic("app: " + err.Error()) // the page has loaded browser.js, and by the same means
	}
	return &pageText{script: attach.Invoke(b.page, b.pageOptions()), quit: b.inbox.done}
}

func (t *pageText) startInput(caret geom.Rect) { t.script.Call("start", caret.X, caret.Y, caret.H) }
func (t *pageText) stopInput()                 { t.script.Call("stop") }

func (t *pageText) clipboard() (string, error) { return t.await(t.script.Call("read")) }

func (t *pageText) setClipboard(text string) error {
	_, err := t.await(t.script.Call("write", text))
	return err
}

func (t *pageText) keyCharacter(b input.Button) string {
	character, _ := t.await(t.script.Call("keyCharacter", b.String())) // "" if the game quits meanwhile
	return character
}

// await returns a string, or waits for a promise of one while the page goes on.
func (t *pageText) await(value js.Value) (string, error) {
	if value.Type() == js.TypeString {
		return value.String(), nil
	}
	type outcome struct{ text, failure string }
	settled := make(chan outcome, 1)
	var settle js.Func
	settle = js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- outcome{args[0].String(), args[1].String()}
		settle.Release()
		return nil
	})
	t.script.Call("settle", value, settle)
	select {
	case o := <-settled:
		if o.failure != "" {
			return "", errors.New(o.failure)
		}
		return o.text, nil
	case <-t.quit:
		return "", errors.New("the game is quitting")
	}
}
