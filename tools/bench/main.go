// Command bench times heatprint and prints Markdown tables. Run it with nothing
// else running.
//
//	go run ./tools/bench [flags] [SECTION...]
//
// With no section it runs them all. Those that need the peer or the public data
// sets are left out if these are absent.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type bench struct {
	program, purego, peer, data string
	sets                        []string
	limit                       time.Duration
	scratch                     string
}

type section struct {
	name        string
	needsShared bool // the peer or the public data sets
	print       func(*bench) error
}

var sections = []section{
	{"compare", true, (*bench).compareWithPeer},
	{"features", true, (*bench).featuresWithPeer},
	{"summarize", true, (*bench).summarizeWithPeer},
	{"huge", true, (*bench).hugeWithPeer},
	{"loading", true, (*bench).loadingWithPeer},
	{"auto", true, (*bench).auto},
	{"scale", false, (*bench).scale},
	{"methods", false, (*bench).methods},
	{"descriptors", false, (*bench).descriptors},
	{"classifiers", false, (*bench).classifiers},
	{"formats", false, (*bench).formats},
	{"commands", false, (*bench).commands},
	{"cluster", false, (*bench).cluster},
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	if len(os.Args) > 1 && children[os.Args[1]] != nil {
		return children[os.Args[1]](os.Args[2:])
	}
	var b bench
	flag.StringVar(&b.program, "program", "bin/heatprint", "the program to time")
	flag.StringVar(&b.purego, "purego", "bin/heatprint-purego", "the same, built without assembly")
	flag.StringVar(&b.peer, "peer", "../shared/peer/run", "the NumPy and scikit-learn pipeline")
	flag.StringVar(&b.data, "data", "../shared/data", "a folder of TU zips")
	flag.DurationVar(&b.limit, "limit", 20*time.Minute, "the longest that one run may take")
	sets := flag.String("sets", "MUTAG,PTC_MR,ENZYMES,PROTEINS,IMDB-BINARY,IMDB-MULTI,REDDIT-BINARY,NCI1,DD", "the public sets to use")
	flag.Parse()
	b.sets = strings.Split(*sets, ",")
	for _, path := range []*string{&b.program, &b.purego, &b.peer, &b.data} {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name }) {
			return fmt.Errorf("there is no section %q", name)
		}
	}
	if b.scratch, err = os.MkdirTemp("", "heatprint-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)

	_, noPeer := os.Stat(b.peer)
	_, noData := os.Stat(b.data)
	for _, s := range sections {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), s.name) {
			continue
		}
		if missing := cmp.Or(noPeer, noData); s.needsShared && missing != nil {
			log.Printf("leaving out %s: %v", s.name, missing)
			continue
		}
		fmt.Printf("\n### %s\n\n", s.name)
		if err := s.print(&b); err != nil {
			return err
		}
	}
	return nil
}

func printHeader(names ...string) {
	printRow(names...)
	printRow(append([]string{"---"}, slices.Repeat([]string{"---:"}, len(names)-1)...)...)
}

func printRow(cells ...string) { fmt.Println("|", strings.Join(cells, " | "), "|") }

func seconds(s float64) string { return fmt.Sprintf("%.3g", s) }

func times(ratio float64) string { return fmt.Sprintf("%.1f×", ratio) }

func megabytes(m measure) string { return fmt.Sprintf("%.0f", m.megabytes) }
