package main

import (
	"bufio"
	"context"
	"errors"
	"log"
	"net"
	"os"
	"os/exec"
	"strings"
)

// cluster times sweeps on one worker of a Temporal server on this machine,
// beside the same sweeps without them.
func (b *bench) cluster() error {
	if _, err := exec.LookPath("temporal"); err != nil {
		log.Printf("leaving out cluster: %v", err)
		return nil
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	if err := errors.Join(b.need("small", "few-cells.toml", "many-cells.toml"), startServer(ctx)); err != nil {
		return err
	}
	worker := exec.CommandContext(ctx, b.program+"-cluster", "worker")
	if err := worker.Start(); err != nil {
		return err
	}
	defer worker.Wait()
	defer stop()

	printHeader("Study", "`heatprint sweep`, s", "`heatprint-cluster sweep`, s")
	for _, study := range []string{"few-cells.toml", "many-cells.toml"} {
		cells := []string{study}
		for _, suffix := range []string{"", "-cluster"} {
			m, err := b.run(b.program+suffix, "sweep", study, "-o", study+"-once"+suffix)
			if err != nil {
				return err
			}
			cells = append(cells, seconds(m.seconds))
		}
		printRow(cells...)
	}
	return nil
}

// startServer runs a server until ctx is done, and points later processes at it.
func startServer(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := listener.Addr().String()
	host, port, _ := strings.Cut(address, ":")
	server := exec.CommandContext(ctx, "temporal", "server", "start-dev", "--headless", "--ip", host, "--port", port)
	output, err := server.StdoutPipe()
	if err := errors.Join(err, listener.Close(), server.Start()); err != nil {
		return err
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), "Server:") {
			return os.Setenv("TEMPORAL_ADDRESS", address)
		}
	}
	return errors.New("the Temporal server did not start")
}
