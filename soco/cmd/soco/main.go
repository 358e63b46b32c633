// Command soco opens socolab's lessons, renders them as a book, makes a course from its
// assignments, and writes the reproducibility appendix. Run "soco help" for its usage.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/socolab/socolab/soco/internal/lab"
)

const usage = `Usage: soco COMMAND, or in the checkout, go tool soco COMMAND

  lab [DIR] [JUPYTER FLAGS]    Set up and open JupyterLab on the lessons, or on DIR.
                               A DIR with no notebooks gets a copy of the lessons,
                               and a course folder gets nbgrader's Formgrader.
  notebooks [-write] [PATH…]   Run notebooks, or folders of them, without a browser; by
                               default the lessons. -write saves the outputs of those that pass.
  reproduce -o DIR [NAME…]     Write the reproducibility appendix, or that of some experiments.
      -list                    List the experiments.
      -against OLD             Also compare the data with those of an earlier folder,
      -tolerance X             allowing X times each column's largest value (default 1e-6).
  book -o DIR                  Render the saved lessons into a site and a PDF.
  course DIR                   Make an nbgrader course folder, or bring its handouts up to date.
  nbgrader [-C DIR] ARGS…      Run nbgrader with the Go kernel, in DIR or here.
  kernel -user                 Register the kernel with your own Jupyter and VS Code.
  kernel PREFIX                Install it for all users of the Jupyter under PREFIX, as on a JupyterHub.
`

func main() {
	log.SetFlags(0)
	log.SetPrefix("soco: ")
	flag.Usage = func() { fmt.Fprint(os.Stderr, "\n"+usage) }
	if err := run(os.Args[1:]); err != nil {
		log.Print(err)
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
			os.Exit(exit.ExitCode())
		}
		os.Exit(1)
	}
}

func run(args []string) error {
	isHelp := func(arg string) bool { return arg == "-h" || arg == "--help" }
	asksAboutCommand := len(args) == 2 && isHelp(args[1]) && args[0] != "nbgrader"
	if len(args) == 0 || args[0] == "help" || isHelp(args[0]) || asksAboutCommand {
		fmt.Print(usage)
		return nil
	}
	if args[0] == "reproduce" { // it starts no process, so a signal may end it at once
		return reproduce(args[1:])
	}
	command, known := map[string]func(ctx context.Context, source string, args []string) error{
		"lab": openLab, "notebooks": runNotebooks, "kernel": installKernel, "book": writeBook,
		"course": makeCourse, "nbgrader": runNbgrader,
	}[args[0]]
	if !known {
		exitWithUsage(fmt.Sprintf("there is no command %q", args[0]))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	source, err := lab.Source(ctx)
	if err == nil {
		err = command(ctx, source, args[1:])
	}
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted")
	}
	return err
}

// parse reads flags that come before, between or after the other arguments, and returns those.
func parse(args []string) (rest []string) {
	for {
		_ = flag.CommandLine.Parse(args) // which exits on an error
		if flag.NArg() == 0 {
			return rest
		}
		rest, args = append(rest, flag.Arg(0)), flag.Args()[1:]
	}
}

// exitWithUsage ends the program as package flag does on a bad flag.
func exitWithUsage(fault string) {
	log.Print(fault)
	flag.Usage()
	os.Exit(2)
}
