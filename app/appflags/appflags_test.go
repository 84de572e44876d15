package appflags_test

import (
	"flag"
	"fmt"
	"image/color"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/internal/testkit/need"
)

func ExampleRegister() {
	set := flag.NewFlagSet("game", flag.ExitOnError)
	flags := appflags.Register(set)
	width := set.Int("width", 800, "of the window")
	_ = set.Parse([]string{"-frames", "3", "-width", "320"})

	err := flags.Run(app.Config{Width: *width, Adaptor: record.New()}, app.Game{
		Cleanup: func(a *app.App) error {
			fmt.Println(a.Frame(), "frames")
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output: 3 frames
}

func TestScreenshot(t *testing.T) {
	path, frames := filepath.Join(t.TempDir(), "last.png"), 0
	flags := appflags.Flags{Headless: true, Screenshot: path}
	grey := color.RGBA{128, 128, 128, 255}
	err := flags.Run(app.Config{Width: 8, Height: 4, Background: grey}, app.Game{
		AfterRender: func(*app.App) error { frames++; return nil },
	})
	if err != nil && frames == 0 {
		need.Missing(t, err)
	} else if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if frames != 60 || picture.Bounds().Dx() != 8 || picture.At(7, 3) != grey {
		t.Errorf("%d frames, then a picture of %v that is %v", frames, picture.Bounds(), picture.At(7, 3))
	}
}

func TestErrors(t *testing.T) {
	for want, flags := range map[string]appflags.Flags{
		"cannot be negative":  {Frames: -1},
		`back end "vulkan"`:   {Backend: "vulkan"},
		"saving a screenshot": {Frames: 1, Screenshot: filepath.Join(t.TempDir(), "missing", "a.png")},
	} {
		if err := flags.Run(app.Config{Adaptor: record.New()}, app.Game{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %q", flags, err, want)
		}
	}
}
