// Warren describes and shows the files that package assets loads.
//
//	warren info [-json] FILE   checks a file and prints what it holds; needs no GPU
//	warren view [flags] FILE   opens it in a window
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/warren2d/warren/assets"
	_ "github.com/warren2d/warren/assets/aseprite"
	_ "github.com/warren2d/warren/assets/bmfont"
	_ "github.com/warren2d/warren/assets/compressed"
	_ "github.com/warren2d/warren/assets/font"
	_ "github.com/warren2d/warren/assets/gif"
	_ "github.com/warren2d/warren/assets/jpeg"
	_ "github.com/warren2d/warren/assets/ldtk"
	_ "github.com/warren2d/warren/assets/tiled"
	_ "github.com/warren2d/warren/assets/webp"
)

const usage = `Usage:
  warren info [-json] FILE   check a file and print what it holds; needs no GPU
  warren view [flags] FILE   open it in a window

FILE is an image, an SVG drawing, a sprite sheet, an Aseprite file, a font,
a Tiled map, world or tileset, or an LDtk project.
"warren COMMAND -h" lists a command's flags.
`

var errUsage = errors.New("bad usage")

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (status int) {
	if len(args) == 0 {
		fmt.Fprint(stderr, usage)
		return 2
	}
	flags := flag.NewFlagSet("warren "+args[0], flag.ContinueOnError)
	flags.SetOutput(stderr)
	var err error
	switch args[0] {
	case "info":
		err = info(flags, args[1:], stdout)
	case "view":
		err = view(flags, args[1:])
	case "help", "-h", "-help", "--help":
		fmt.Fprint(stdout, usage)
	default:
		fmt.Fprintf(stderr, "warren: unknown command %q\n\n%s", args[0], usage)
		return 2
	}
	switch {
	case err == nil || errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errUsage):
		return 2
	}
	fmt.Fprintln(stderr, "warren:", err)
	return 1
}

// parseFile parses flags that stand before or after the one argument, and returns that.
func parseFile(flags *flag.FlagSet, args []string) (string, error) {
	var files []string
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return "", errors.Join(err, errUsage) // the flag package has said what is wrong
		}
		args = flags.Args()
		if len(args) > 0 {
			files, args = append(files, args[0]), args[1:]
		}
	}
	if len(files) != 1 {
		fmt.Fprintf(flags.Output(), "%s takes one FILE, and was given %d\n", flags.Name(), len(files))
		return "", errUsage
	}
	return files[0], nil
}

// open returns a loader of the file's whole volume, since a file may refer to others through "..",
// and the file's name in it.
func open(file string) (*assets.Loader, string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, "", err
	}
	// References are relative to where the folder really is.
	dir, err := filepath.EvalSymlinks(filepath.Dir(file))
	if err == nil {
		file = filepath.Join(dir, filepath.Base(file))
	}
	root := filepath.VolumeName(file) + string(filepath.Separator)
	return assets.New(os.DirFS(root)), filepath.ToSlash(file[len(root):]), nil
}

// withFullPath names the file in err as the user's shell and editor know it.
func withFullPath(err error) error {
	var fault *assets.Error
	if !errors.As(err, &fault) {
		return err
	}
	full := *fault
	full.File = filepath.FromSlash("/" + fault.File)
	return &full
}
