// Command heatprint-cluster runs heatprint's sweeps on several machines,
// through a Temporal server.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"

	"github.com/heatprint/heatprint/cluster"
	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
)

func main() {
	cli.Main(root)
}

func root(console *cli.Console) *cobra.Command {
	root := &cobra.Command{
		Use:   "heatprint-cluster",
		Short: "Run heatprint's sweeps on several machines",
		Long: `Runs the cells of a sweep on workers, through a Temporal server. All machines
must see the data and the sweep's folder under the same paths.

The server's address, namespace, TLS and API key come from Temporal's own settings:
TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE, TEMPORAL_TLS..., TEMPORAL_API_KEY, or a profile
in temporal.toml. The default is ` + client.DefaultHostPort + `.`,
		Example: `  temporal server start-dev
  heatprint-cluster worker
  heatprint-cluster sweep study.toml -o results`,
	}
	c := &cluster.Cluster{Notice: console.Notice}
	root.PersistentFlags().StringVar(&c.Queue, "queue", cluster.DefaultQueue, "use the task queue `NAME`")
	root.AddCommand(workerCommand(c), sweepCommand(console, c))
	return root
}

func workerCommand(c *cluster.Cluster) *cobra.Command {
	command := &cobra.Command{Use: "worker", Short: "Run the cells of any sweep on the queue, until interrupted", Args: cli.Arguments()}
	slots := command.Flags().Int("slots", 1, "run `N` batches of cells at a time, each with its own copy of the data")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *slots < 1 || *slots > 1024 {
			return cli.Usagef("--slots must be between 1 and 1024, not %d", *slots)
		}
		level := slog.LevelInfo
		if quiet, _ := command.Flags().GetBool("quiet"); quiet {
			level = slog.LevelError
		}
		return connected(command.Context(), c, level, func() error { return c.Work(command.Context(), *slots) })
	}
	return command
}

func sweepCommand(console *cli.Console, c *cluster.Cluster) *cobra.Command {
	// A sweep with nothing left to run needs no server.
	command := cli.SweepCommand(console, func(ctx context.Context, job experiment.Job) error {
		return connected(ctx, c, slog.LevelError, func() error { return c.Run(ctx, job) })
	})
	command.Flags().DurationVar(&c.Heartbeat, "heartbeat", cluster.DefaultHeartbeat, "give a worker's cells to another once it has been silent for this `TIME`")
	command.PreRunE = func(*cobra.Command, []string) error {
		if c.Heartbeat < time.Second {
			return cli.Usagef("--heartbeat must be at least 1s, not %v", c.Heartbeat)
		}
		return nil
	}
	return command
}

// connected gives the cluster a client while work runs.
func connected(ctx context.Context, c *cluster.Cluster, level slog.Level, work func() error) error {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		return fmt.Errorf("cannot read Temporal's settings: %w", err)
	}
	options.Logger = log.NewStructuredLogger(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
	if c.Client, err = client.DialContext(ctx, options); err != nil {
		return fmt.Errorf("no Temporal server answers at %s; start one with 'temporal server start-dev', or set TEMPORAL_ADDRESS: %w",
			cmp.Or(options.HostPort, client.DefaultHostPort), err)
	}
	defer c.Client.Close()
	return work()
}
