package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// peerStages runs the peer, and returns the seconds of each of its stages. They
// leave out Python's start-up, while heatprint is timed as a whole process.
func (b *bench) peerStages(command, path string) (map[string]float64, error) {
	m, err := median(func() (measure, error) {
		m, err := b.run(b.peer, command, path)
		m.seconds = stagesOf(m)["total"]
		return m, err
	})
	if err == nil && m.seconds == 0 {
		err = fmt.Errorf("the peer gave no timings: %s", m.output)
	}
	return stagesOf(m), err
}

func stagesOf(m measure) map[string]float64 {
	var result struct{ Seconds map[string]float64 }
	if json.Unmarshal(m.output, &result) != nil {
		return nil
	}
	return result.Seconds
}

// timed returns the median run of a program on a file, with further arguments.
func (b *bench) timed(program, command, path, flags string) (measure, error) {
	return median(func() (measure, error) {
		return b.run(program, append([]string{command, path}, strings.Fields(flags)...)...)
	})
}

func (b *bench) set(name string) string { return filepath.Join(b.data, name+".zip") }

func (b *bench) compareWithPeer() error {
	printHeader("Set", "Peer, s", "heatprint, s", "Faster by", "MB", "Second core", "purego faster by")
	var ratios []float64
	for _, set := range b.sets {
		if set == "NCI1" || set == "DD" { // not among the paper's sets
			continue
		}
		peer, err1 := b.peerStages("compare", b.set(set))
		ours, err2 := b.timed(b.program, "compare", b.set(set), "")
		alone, err3 := b.timed(b.program, "compare", b.set(set), "--jobs 1")
		plain, err4 := b.timed(b.purego, "compare", b.set(set), "")
		if err := errors.Join(err1, err2, err3, err4); err != nil {
			return err
		}
		ratios = append(ratios, peer["total"]/ours.seconds)
		printRow(set, seconds(peer["total"]), seconds(ours.seconds), times(peer["total"]/ours.seconds), megabytes(ours),
			times(alone.seconds/ours.seconds), times(peer["total"]/plain.seconds))
	}
	printRow("geometric mean", "", "", times(stat.GeometricMean(ratios, nil)), "", "", "")
	return nil
}

func (b *bench) featuresWithPeer() error {
	printHeader("Set", "Peer, s", "heatprint, s", "Faster by", "MB", "Loading faster by")
	for _, set := range b.sets {
		peer, err1 := b.peerStages("features", b.set(set))
		ours, err2 := b.timed(b.program, "features", b.set(set), "-o features.csv")
		load, err3 := b.timed(b.program, "summarize", b.set(set), "--method random --no-loss --json")
		if err := errors.Join(err1, err2, err3); err != nil {
			return err
		}
		printRow(set, seconds(peer["total"]), seconds(ours.seconds), times(peer["total"]/ours.seconds), megabytes(ours),
			times(peer["load"]/stagesOf(load)["load"]))
	}
	return nil
}

func (b *bench) summarizeWithPeer() error {
	printHeader("Set", "Peer's load and summarize, s", "sdsumm, s", "Faster by", "Peer's summarize, s", "refine's, s")
	for _, set := range b.sets {
		if set == "NCI1" || set == "DD" {
			continue
		}
		peer, err1 := b.peerStages("summarize", b.set(set))
		ours, err2 := b.timed(b.program, "summarize", b.set(set), "--no-loss")
		refine, err3 := b.timed(b.program, "summarize", b.set(set), "--no-loss --method refine --json")
		if err := errors.Join(err1, err2, err3); err != nil {
			return err
		}
		both := peer["load"] + peer["summarize"]
		printRow(set, seconds(both), seconds(ours.seconds), times(both/ours.seconds), seconds(peer["summarize"]), seconds(stagesOf(refine)["summarize"]))
	}
	return nil
}

func (b *bench) hugeWithPeer() error {
	printHeader("Graph", "Peer, s", "heatprint, s", "Faster by", "MB")
	for _, name := range []string{"torus-1M.edges", "ba-1M.edges"} {
		err1 := b.need(name)
		peer, err2 := b.peerStages("estimate", name)
		ours, err3 := b.timed(b.program, "features", name, "")
		if err := errors.Join(err1, err2, err3); err != nil {
			return err
		}
		printRow(name, seconds(peer["total"]), seconds(ours.seconds), times(peer["total"]/ours.seconds), megabytes(ours))
	}
	return nil
}

func (b *bench) loadingWithPeer() error {
	printHeader("Input", "Peer, s", "TU folder, s", "Faster by", "MB", "Table of edges, s", "MB")
	for _, name := range []string{"2.5M-lines", "25M-lines"} {
		err1 := b.need(name)
		_, err2 := b.heatprint("convert " + name + " -o " + name + ".csv")
		peer, err3 := b.peerStages("features", name)
		folder, err4 := b.timed(b.program, "info", name, "")
		table, err5 := b.timed(b.program, "info", name+".csv", "")
		if err := errors.Join(err1, err2, err3, err4, err5); err != nil {
			return err
		}
		printRow(name, seconds(peer["load"]), seconds(folder.seconds), times(peer["load"]/folder.seconds), megabytes(folder),
			seconds(table.seconds), megabytes(table))
	}
	return nil
}
