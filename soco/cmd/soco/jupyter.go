package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/socolab/socolab/soco/internal/book"
	"github.com/socolab/socolab/soco/internal/lab"
)

func openLab(ctx context.Context, source string, args []string) error {
	dir := defaultLessons(source)
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		dir, args = args[0], args[1:]
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: give the folder that holds it", dir)
	}
	program := lab.JupyterLab
	if lab.IsCourse(dir) {
		program = lab.Nbgrader
	}
	l, err := lab.Prepare(ctx, source, program)
	if err != nil {
		return err
	}
	copied, err := lab.CopyLessons(source, dir)
	if err != nil {
		return err
	}
	if copied {
		log.Printf("copied the lessons into %s", dir)
		if err := l.Trust(ctx, dir); err != nil {
			log.Printf("their sliders will work only once their cells are run, as jupyter trust failed: %v", err)
		}
	}
	log.Printf("opening JupyterLab on %s; Ctrl-C stops it", dir)
	err = l.Serve(ctx, dir, os.Stdout, os.Stderr, args...)
	if ctx.Err() != nil { // Ctrl-C is the usual way to stop
		return nil
	}
	return err
}

// defaultLessons returns the checkout's own lessons when run inside it, and elsewhere a folder for a copy.
func defaultLessons(source string) string {
	here, _ := filepath.Abs(".")
	here, _ = filepath.EvalSymlinks(here) // after an error it is "", which lies nowhere
	checkout, _ := filepath.EvalSymlinks(source)
	if within, err := filepath.Rel(checkout, here); err != nil || !filepath.IsLocal(within) {
		return "soco-lessons"
	}
	return filepath.Join(source, "notebooks")
}

func runNotebooks(ctx context.Context, source string, args []string) error {
	write := flag.Bool("write", false, "")
	places := parse(args)
	if len(places) == 0 {
		places = []string{filepath.Join(source, "notebooks")}
	}
	paths, err := findNotebooks(places)
	if err != nil {
		return err
	}
	l, err := lab.Prepare(ctx, source, lab.Nbconvert)
	if err != nil {
		return err
	}
	failed := 0
	for _, path := range paths {
		start := time.Now()
		switch err := l.Execute(ctx, path, *write); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			failed++
			fmt.Printf("FAIL  %s\n%v\n", path, err)
		default:
			fmt.Printf("ok    %s  %.0f s\n", path, time.Since(start).Seconds())
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d notebooks failed", failed, len(paths))
	}
	return nil
}

// findNotebooks returns the notebooks at the given files and folders.
func findNotebooks(places []string) (paths []string, err error) {
	for _, place := range places {
		info, err := os.Stat(place)
		if err != nil {
			return nil, err
		}
		found := []string{place}
		if info.IsDir() {
			found = lab.Notebooks(place)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s holds no notebook", place)
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

func writeBook(ctx context.Context, source string, args []string) error {
	dir := flag.String("o", "", "")
	rest := parse(args)
	if *dir == "" || len(rest) > 0 {
		exitWithUsage("book needs -o and a folder, and nothing else")
	}
	if err := book.Write(ctx, filepath.Join(source, "notebooks"), *dir); err != nil {
		return err
	}
	log.Printf("the book is ready: open %s, or socolab.pdf beside it", filepath.Join(*dir, "index.html"))
	return nil
}

func makeCourse(ctx context.Context, source string, args []string) error {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		exitWithUsage("course needs one folder")
	}
	l, err := lab.Prepare(ctx, source, lab.Nbgrader)
	if err != nil {
		return err
	}
	if err := l.MakeCourse(ctx, args[0]); err != nil {
		return err
	}
	log.Printf("the course is ready: hand out the notebooks in %s, and keep %s to yourself",
		filepath.Join(args[0], "release"), filepath.Join(args[0], "source"))
	return nil
}

func runNbgrader(ctx context.Context, source string, args []string) error {
	dir := "."
	if len(args) >= 2 && args[0] == "-C" {
		dir, args = args[1], args[2:]
	}
	if _, err := os.Stat(dir); err != nil {
		return err
	}
	l, err := lab.Prepare(ctx, source, lab.Nbgrader)
	if err != nil {
		return err
	}
	return l.Run(ctx, dir, os.Stdout, os.Stderr, args...)
}

func installKernel(ctx context.Context, source string, args []string) error {
	user := flag.Bool("user", false, "")
	prefixes := parse(args)
	var prefix string
	if len(prefixes) > 0 {
		prefix = prefixes[0]
	}
	if *user == (prefix != "") || len(prefixes) > 1 {
		exitWithUsage("kernel needs either -user or one prefix, such as /usr/local")
	}
	dir, err := lab.InstallKernel(ctx, source, prefix)
	if err == nil {
		log.Printf("installed the kernel in %s", dir)
	}
	return err
}
