package main

import (
	"cmp"
	"testing"

	"github.com/heatprint/heatprint/experiment"
)

func TestEveryOfferedWordIsAccepted(t *testing.T) {
	for name, words := range settingWords {
		for _, word := range words {
			settings := experiment.NewSettings()
			unset := cmp.Or(settings.Set("method", "refine"), settings.Set(name, word))
			if _, err := settings.Pipeline(); unset != nil || err != nil {
				t.Errorf("--%s %s: %v", name, word, cmp.Or(unset, err))
			}
		}
	}
}
