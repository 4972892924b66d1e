package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// noMirror keeps a test from downloading by accident.
const noMirror = "http://127.0.0.1:9"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"heatprint": main})
}

// TestScripts runs the program as the files in testdata say.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HEATPRINT_MIRROR", noMirror)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "samejson": sameJSON},
	})
}

// status N COMMAND... runs a command that must exit with status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, failed := errors.AsType[*exec.ExitError](err); !failed || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// samejson A B compares two JSON files, timings aside. FILE:KEY:KEY names a part of one.
func sameJSON(ts *testscript.TestScript, negated bool, args []string) {
	var values [2]any
	for i := range values {
		keys := strings.Split(args[i], ":")
		ts.Check(json.Unmarshal([]byte(ts.ReadFile(keys[0])), &values[i]))
		for _, key := range keys[1:] {
			if position, err := strconv.Atoi(key); err == nil {
				values[i] = values[i].([]any)[position]
			} else if values[i] = values[i].(map[string]any)[key]; values[i] == nil {
				ts.Fatalf("%s is missing", args[i])
			}
		}
		dropTimings(values[i])
	}
	if reflect.DeepEqual(values[0], values[1]) == negated {
		ts.Fatalf("%s is %v\n%s is %v", args[0], values[0], args[1], values[1])
	}
}

func dropTimings(value any) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			dropTimings(element)
		}
	case map[string]any:
		for key, element := range value {
			if dropTimings(element); strings.HasSuffix(key, "seconds") {
				delete(value, key)
			}
		}
	}
}
