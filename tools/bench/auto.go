package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
)

// auto times the recipe that needs no tuning on each public set's fixed folds. It
// prints the accuracies too, since docs/kernels.md quotes them.
func (b *bench) auto() error {
	printHeader("Set", "Seconds", "MB", "Accuracy, %")
	for _, set := range b.sets {
		m, err := b.run(b.program, "evaluate", b.set(set), "--features=auto", "--json", "--splits", filepath.Join(b.data, "splits", set+".json"))
		if err != nil {
			return err
		}
		var score struct{ Accuracy, Std float64 }
		if err := json.Unmarshal(m.output, &score); err != nil {
			return err
		}
		printRow(set, seconds(m.seconds), megabytes(m), fmt.Sprintf("%.1f ± %.1f", 100*score.Accuracy, 100*score.Std))
	}
	return nil
}
