package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"al.essio.dev/pkg/shellescape"

	"github.com/socolab/socolab/soco/appendix"
)

func reproduce(args []string) error {
	settings := appendix.Settings{
		Progress: os.Stderr, Command: "go tool soco reproduce " + shellescape.QuoteCommand(args),
	}
	dir, list := flag.String("o", "", ""), flag.Bool("list", false, "")
	flag.StringVar(&settings.Against, "against", "", "")
	flag.Float64Var(&settings.Tolerance, "tolerance", 1e-6, "")
	names := parse(args)
	experiments := appendix.Builtin()
	switch {
	case *list:
		for _, e := range experiments {
			fmt.Printf("%-22s%s\n", e.Name, e.Title)
		}
		return nil
	case *dir == "":
		exitWithUsage("reproduce needs -o DIR")
	case settings.Tolerance == 0: // which Settings would read as its default
		settings.Tolerance = 1e-300
	}
	if len(names) > 0 {
		experiments = nil
		for _, name := range names {
			experiments = append(experiments, appendix.Lookup(name))
		}
	}
	if err := settings.Write(*dir, experiments...); err != nil {
		return err
	}
	log.Printf("open %s", filepath.Join(*dir, "report.html"))
	return nil
}
