package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/summarize"
)

// settingWords are what a shell offers as the values of settings.
var settingWords = map[string][]string{
	"method":       summarize.Names(),
	"objective":    {"eigenvalue", "moment", "heat"},
	"features":     slices.Concat(features.Names(), features.KernelNames(), []string{"auto"}),
	"normalize":    {"nodes", "complete", "none"},
	"classifier":   {"svm", "forest"},
	"kernel":       {"linear", "rbf"},
	"class-weight": {"balanced"},
	"protocol":     {"nested", "flat", "paper"},
	"metric":       {"accuracy", "balanced-accuracy", "macro-f1"},
}

// offer has shells complete the value of a flag with some words.
func offer[T ~string](command *cobra.Command, flag string, words ...T) {
	if err := command.RegisterFlagCompletionFunc(flag, completeList(words)); err != nil {
		panic(err) // a mistake in this program, whatever the input
	}
}

// completeList completes the last word of a list between commas.
func completeList[T ~string](words []T) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		for _, word := range words {
			if list := earlier + string(word); strings.HasPrefix(list, typed) {
				lists = append(lists, list)
			}
		}
		return lists, cobra.ShellCompDirectiveNoFileComp
	}
}
