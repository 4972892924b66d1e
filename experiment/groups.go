package experiment

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

var groupColumn = table.Column{Role: "groups", Usual: strings.Fields("group groupid groupname groups cluster scaffold family subject patient")}

// readGroups numbers the group of each graph, from a table of ids and groups.
func readGroups(ctx context.Context, path string, ids []string) ([]int, error) {
	keyed, err := table.ReadKeyedFile(ctx, path, table.Key, groupColumn)
	if err != nil {
		return nil, err
	}
	names, _, err := keyed.Join(ids)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(names, ""); i >= 0 {
		return nil, fmt.Errorf("%s: graph %s has no group", path, text.Quote(ids[i]))
	}
	_, groups := dataset.NumberClasses(names)
	return groups, nil
}
