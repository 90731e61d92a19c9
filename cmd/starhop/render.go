package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/render"
)

type renderFlags struct {
	rules, position, record string
	output, theme, facing   string
}

func newRenderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render [--rules TEXT] [--position TEXT | --record FILE] -o FILE",
		Short: "Draw a board as a PNG, or a game's replay as a GIF",
		Long: `Draw the opening board, a position, or the end of a recorded game as a PNG.
With a record and a name that ends in .gif, draw the whole game as an animation.
The board is also printed in words, which serve as the picture's alt text.`,
		Example: `  starhop render --rules "players=6" -o board.png
  starhop render --record game.txt --facing blue --theme dark -o end.png
  starhop render --record game.txt -o replay.gif`,
		DisableFlagsInUseLine: true,
		Args:                  cobra.NoArgs,
		RunE:                  func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.rules, "rules", "", "a preset or options, as `TEXT` such as \"players=3 jumps=super\"")
	flags.StringVar(&f.position, "position", "", "a position's `TEXT`, in place of the opening")
	flags.StringVar(&f.record, "record", "", "a game's record: a `FILE`, or - for standard input")
	flags.StringVarP(&f.output, "output", "o", "", "the `FILE` to write, .png or .gif, or - for a PNG on standard output")
	flags.StringVar(&f.theme, "theme", render.Wood.String(), "the `THEME`: wood, dark or high-contrast")
	flags.StringVar(&f.facing, "facing", "red", "the `COLOUR` whose seat is at the bottom")
	cmd.MarkFlagsMutuallyExclusive("position", "record")
	return cmd
}

func (f renderFlags) run(cmd *cobra.Command) error {
	animated, err := f.animated()
	if err != nil {
		return err
	}
	theme, err := render.ParseTheme(f.theme)
	if err != nil {
		return usagef("--theme: %w", err)
	}
	record, err := f.load(cmd)
	if err != nil {
		return err
	}
	scene := render.SceneOf(record.Game)
	scene.Theme = theme
	if scene.Facing, err = seatOf(scene.Position.Rules(), f.facing); err != nil {
		return err
	}
	// A record knows of endings that the moves do not show, such as a resignation.
	scene.Over = scene.Over || record.Places != nil || record.Termination != ""
	if record.Places != nil {
		scene.Winners = nil
		for seat, place := range record.Places {
			if place == 1 {
				scene.Winners = append(scene.Winners, seat)
			}
		}
	}
	var picture []byte
	if animated {
		picture, err = render.Replay(record.Game, scene, 0)
	} else {
		picture, err = render.PNG(scene)
	}
	if err != nil {
		return err
	}
	if f.output == "-" {
		_, err = cmd.OutOrStdout().Write(picture)
		return err
	}
	if err := writePicture(f.output, picture); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.output, withoutPath(err))
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), render.Alt(scene))
	return err
}

// animated checks the output's name, and reports whether it asks for a GIF.
func (f renderFlags) animated() (bool, error) {
	switch ext := strings.ToLower(filepath.Ext(f.output)); {
	case f.output == "":
		return false, usagef("name the picture to write, as in -o board.png")
	case ext == ".gif" && f.record == "":
		return false, usagef("a GIF replays a game: give its record with --record, or name a .png")
	case ext != ".gif" && ext != ".png" && ext != "":
		return false, usagef("cannot draw a %s file: name a .png, or a .gif for a replay", ext)
	default:
		return ext == ".gif", nil
	}
}

// load returns the game that the flags describe, which may have no moves.
func (f renderFlags) load(cmd *cobra.Command) (engine.Record, error) {
	rules, err := engine.ParseRules(f.rules)
	if err != nil {
		return engine.Record{}, usagef("--rules: %w", err)
	}
	if !cmd.Flags().Changed("record") {
		start := engine.Start(rules)
		if cmd.Flags().Changed("position") {
			if start, err = engine.ParsePosition(rules, f.position); err != nil {
				return engine.Record{}, usagef("--position: %w", err)
			}
		}
		return engine.Record{Game: engine.NewGame(start)}, nil
	}
	record, err := f.readRecord(cmd.InOrStdin())
	if err != nil {
		return record, fmt.Errorf("cannot read the record %q: %w", f.record, withoutPath(err))
	}
	if played := record.Game.Start().Rules(); f.rules != "" && played != rules {
		return record, usagef("the record was played with %q, not %q: leave out --rules", played, rules)
	}
	return record, nil
}

func (f renderFlags) readRecord(stdin io.Reader) (engine.Record, error) {
	if f.record == "-" {
		return engine.ReadRecord(stdin)
	}
	file, err := os.Open(f.record)
	if err != nil {
		return engine.Record{}, err
	}
	defer file.Close()
	if in, err := file.Stat(); err == nil {
		if out, err := os.Stat(f.output); err == nil && os.SameFile(in, out) {
			return engine.Record{}, errors.New("the picture would replace it; give -o another name")
		}
	}
	return engine.ReadRecord(file)
}

func seatOf(rules engine.Rules, name string) (int, error) {
	if colour, ok := engine.ParseColour(name); ok {
		if seat, playing := rules.Seat(colour); playing {
			return seat, nil
		}
	}
	var names []string
	for seat := range rules.Players() {
		names = append(names, rules.Colour(seat).String())
	}
	return 0, usagef("--facing: %.40q has no seat at this table: choose from %s", name, strings.Join(names, ", "))
}

// writePicture replaces a file in one step, so that a failure leaves the old one, or none.
func writePicture(name string, picture []byte) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			return os.WriteFile(name, picture, 0) // a pipe or a device must not be replaced
		}
	}
	file, err := os.CreateTemp(filepath.Dir(name), ".starhop-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(picture)
	_ = file.Chmod(mode) // some file systems have no permissions
	if closing := file.Close(); err == nil {
		err = closing
	}
	if err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}

// withoutPath drops the file's name from an error whose message will give it anyway.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
