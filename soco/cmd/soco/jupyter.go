package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/socolab/socolab/soco/internal/lab"
)

func openLab(ctx context.Context, args []string) error {
	source, err := lab.Source(ctx)
	if err != nil {
		return err
	}
	dir := filepath.Join(source, "notebooks")
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		dir, args = args[0], args[1:]
	} else if strings.HasPrefix(filepath.Base(source), "socolab@") { // the module cache, which is read-only
		dir = "soco-lessons"
	}
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: give the folder that holds it", dir)
	}
	l, err := lab.Prepare(ctx, lab.JupyterLab, os.Stderr)
	if err != nil {
		return err
	}
	if copied, err := lab.CopyLessons(source, dir); err != nil {
		return err
	} else if copied {
		log.Printf("copied the lessons into %s", dir)
	}
	log.Printf("opening JupyterLab on %s; Ctrl-C stops it", dir)
	if err := l.Serve(ctx, dir, os.Stdout, os.Stderr, args...); ctx.Err() == nil {
		return err
	}
	return nil
}

func runNotebooks(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("notebooks", flag.ContinueOnError)
	write := flags.Bool("write", false, "")
	places, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(places) == 0 {
		source, err := lab.Source(ctx)
		if err != nil {
			return err
		}
		places = []string{filepath.Join(source, "notebooks")}
	}
	var paths []string
	for _, place := range places {
		found := []string{place}
		if info, err := os.Stat(place); err != nil {
			return err
		} else if info.IsDir() {
			found = lab.Notebooks(place)
		}
		if paths = append(paths, found...); len(found) == 0 {
			return fmt.Errorf("%s holds no notebook", place)
		}
	}
	l, err := lab.Prepare(ctx, lab.Nbconvert, os.Stderr)
	if err != nil {
		return err
	}
	failed := 0
	for _, path := range paths {
		start := time.Now()
		if err := l.Execute(ctx, path, *write); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			failed++
			fmt.Printf("FAIL  %s\n%v\n", path, err)
		} else {
			fmt.Printf("ok    %s  %.0f s\n", path, time.Since(start).Seconds())
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d notebooks failed", failed, len(paths))
	}
	return nil
}

func makeCourse(ctx context.Context, args []string) error {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return usageError{errors.New("course needs one folder")}
	}
	l, err := lab.Prepare(ctx, lab.Nbgrader, os.Stderr)
	if err != nil {
		return err
	}
	if err := l.MakeCourse(ctx, args[0], os.Stderr); err != nil {
		return err
	}
	log.Printf("the course is ready: hand out the notebooks in %s, and keep %s to yourself", filepath.Join(args[0], "release"), filepath.Join(args[0], "source"))
	return nil
}

func runNbgrader(ctx context.Context, args []string) error {
	dir := "."
	if len(args) >= 2 && args[0] == "-C" {
		dir, args = args[1], args[2:]
	}
	if _, err := os.Stat(dir); err != nil {
		return err
	}
	l, err := lab.Prepare(ctx, lab.Nbgrader, os.Stderr)
	if err != nil {
		return err
	}
	return l.Run(ctx, dir, os.Stdout, os.Stderr, args...)
}

func installKernel(ctx context.Context, args []string) error {
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return usageError{errors.New("kernel needs one prefix, such as /usr/local")}
	}
	dir, err := lab.InstallKernel(ctx, args[0], os.Stderr)
	if err == nil {
		log.Printf("installed the kernel in %s", dir)
	}
	return err
}
