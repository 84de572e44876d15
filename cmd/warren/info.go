package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/warren2d/warren/assets"
)

type count struct {
	name  string
	value int
}

func counts(i assets.Info) []count {
	width, height, frames := count{"width", i.Width}, count{"height", i.Height}, count{"frames", i.Frames}
	switch i.Kind {
	case assets.KindImage, assets.KindVector:
		return []count{width, height}
	case assets.KindAnimation:
		return []count{frames, width, height}
	case assets.KindFont, assets.KindBitmapFont:
		return []count{{"glyphs", i.Glyphs}}
	case assets.KindMap:
		if i.Levels > 0 {
			return []count{{"cells", i.Cells}, {"levels", i.Levels}}
		}
		return []count{{"cells", i.Cells}, width, height}
	}
	return []count{frames}
}

func info(flags *flag.FlagSet, args []string, stdout io.Writer) error {
	asJSON := flags.Bool("json", false, "print one JSON object")
	file, err := parseFile(flags, args)
	if err != nil {
		return err
	}
	l, name, err := open(file)
	if err != nil {
		return err
	}
	i, err := l.Inspect(name)
	if err != nil {
		return withFullPath(err)
	}
	object, lines := map[string]any{"kind": i.Kind}, []string{"kind    " + string(i.Kind)}
	for _, c := range counts(i) {
		object[c.name], lines = c.value, append(lines, fmt.Sprintf("%-8s%d", c.name, c.value))
	}
	if *asJSON {
		return json.NewEncoder(stdout).Encode(object)
	}
	_, err = fmt.Fprintln(stdout, strings.Join(lines, "\n"))
	return err
}
