package cluster_test

import (
	"context"
	"fmt"
	"log"

	"go.temporal.io/sdk/client"

	"github.com/heatprint/heatprint/cluster"
	"github.com/heatprint/heatprint/experiment"
)

// This needs a server, such as that of `temporal server start-dev`, and a
// process that calls [cluster.Cluster.Work].
func ExampleCluster_Run() {
	ctx := context.Background()
	server, err := client.Dial(client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()

	study, err := experiment.ReadStudy(ctx, "study.toml")
	if err != nil {
		log.Fatal(err)
	}
	results, err := study.Sweep(ctx, "results", experiment.SweepOptions{Delegate: cluster.Cluster{Client: server}.Run})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Ran, "cells ran")
}
