package cli

import "os"

// CheckOutput refuses an output path that would overwrite one of the inputs.
func CheckOutput(output string, inputs ...string) error {
	existing, err := os.Stat(output)
	if err != nil {
		return nil // nothing is there to lose
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(info, existing) {
			return Usagef("the output %s would overwrite the input; name another", output)
		}
	}
	return nil
}
