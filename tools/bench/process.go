package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A measure is what one run of a program cost.
type measure struct {
	seconds, megabytes float64
	output             []byte
}

// run times a whole process in the scratch folder.
func (b *bench) run(program string, args ...string) (measure, error) {
	ctx, cancel := context.WithTimeout(context.Background(), b.limit)
	defer cancel()
	var output, messages bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stdout, command.Stderr = b.scratch, &output, &messages
	start := time.Now()
	if err := command.Run(); ctx.Err() != nil {
		return measure{}, fmt.Errorf("%s: stopped after %v", strings.Join(args, " "), b.limit)
	} else if err != nil {
		return measure{}, fmt.Errorf("%s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(messages.Bytes()))
	}
	return measure{time.Since(start).Seconds(), peakMegabytes(command.ProcessState), output.Bytes()}, nil
}

// heatprint runs a command line, whose words hold no spaces.
func (b *bench) heatprint(line string) (measure, error) {
	return b.run(b.program, strings.Fields(line)...)
}

// median runs a quick measurement up to five times, and a slow one once.
func median(once func() (measure, error)) (measure, error) {
	var runs []measure
	for spent := 0.0; len(runs) < 5 && (spent < 1 || len(runs)%2 == 0); {
		m, err := once()
		if err != nil {
			return m, err
		}
		runs, spent = append(runs, m), spent+m.seconds
	}
	slices.SortFunc(runs, func(x, y measure) int { return cmp.Compare(x.seconds, y.seconds) })
	return runs[len(runs)/2], nil
}
