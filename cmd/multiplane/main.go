// Command multiplane plays the demo, walks about AGS rooms, draws scene files, maps and sprites and builds games for the web.
// docs/command-line.md describes it.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// command is one of the things that the program does.
type command struct {
	name    string
	operand string // what its one argument is called, if it takes one
	summary string
	// define adds the command's flags and returns what runs once they are parsed.
	define func(c console, flags *pflag.FlagSet) (run func(operand string) error)
}

func commands() []command {
	return []command{
		{"demo", "", "Play the built-in game", defineDemo},
		{"ags", "DIR", "Walk about a room of an Adventure Game Studio project", defineAGS},
		{"render", "FILE", "Draw a scene file, a map or a sprite to a PNG file", defineRender},
		{"view", "FILE", "Show such a file in a window, and again when it is saved", defineView},
		{"web", "DIR", "Build a game into a web page", defineWeb},
		{"info", "", "List the renderers and what they can do", defineInfo},
		{"node", "", "Draw for other processes or machines", defineNode},
	}
}

// usageError is a mistake in the command line itself.
type usageError string

func (e usageError) Error() string { return string(e) }

// console is where the program writes.
type console struct{ out, err io.Writer }

func (c console) say(format string, args ...any) { fmt.Fprintf(c.out, format+"\n", args...) }

// complain prints a problem on one line, whatever its text holds.
func (c console) complain(problem error) {
	fmt.Fprintln(c.err, "multiplane:", strings.ReplaceAll(problem.Error(), "\n", "; "))
}

func main() { os.Exit(run(console{os.Stdout, os.Stderr}, os.Args[1:])) }

// run returns the exit status.
func run(c console, args []string) int {
	if len(args) == 0 {
		printCommands(c.err)
		return 2
	}
	err := dispatch(c, args[0], args[1:])
	if err == nil {
		return 0
	}
	c.complain(err)
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		return 2
	}
	return 1
}

func dispatch(c console, name string, args []string) error {
	if name == "help" && len(args) == 1 {
		name, args = args[0], []string{"--help"}
	}
	if slices.Contains([]string{"help", "-h", "--help"}, name) {
		printCommands(c.out)
		return nil
	}
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd.execute(c, args)
		}
	}
	return usageError(fmt.Sprintf("unknown command %q (see multiplane --help)", name))
}

func (cmd command) execute(c console, args []string) error {
	flags := pflag.NewFlagSet(cmd.name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := cmd.define(c, flags)

	err := flags.Parse(args)
	operands := len(strings.Fields(cmd.operand))
	switch {
	case errors.Is(err, pflag.ErrHelp):
		fmt.Fprintf(c.out, "%s.\n\nUsage: multiplane %s\n\n%s", cmd.summary, cmd.synopsis(), flags.FlagUsages())
		return nil
	case err != nil:
		err = usageError(err.Error())
	case flags.NArg() > operands:
		err = usageError(fmt.Sprintf("unexpected argument %q", flags.Arg(operands)))
	case operands > 0 && flags.Arg(0) == "":
		err = usageError(cmd.operand + " is missing")
	default:
		err = run(flags.Arg(0))
	}
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
		return fmt.Errorf("%w (see multiplane %s --help)", err, cmd.name)
	}
	return err
}

func (cmd command) synopsis() string { return strings.TrimSpace(cmd.name + " " + cmd.operand) }

func printCommands(w io.Writer) {
	fmt.Fprint(w, "Usage: multiplane COMMAND [flags]\n\n")
	for _, cmd := range commands() {
		fmt.Fprintf(w, "  %-19s%s\n", cmd.synopsis(), cmd.summary)
	}
	fmt.Fprint(w, "\nmultiplane COMMAND --help lists a command's flags.\n")
}
