package kmeans

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// cloud returns axes of n random points, a third of which repeat another.
func cloud(rng *rand.Rand, n, dimensions int) (axes, points [][]float64) {
	for i := range n {
		point := make([]float64, dimensions)
		for a := range point {
			point[a] = rng.NormFloat64()
		}
		if i%3 == 2 {
			point = points[rng.IntN(i)]
		}
		points = append(points, point)
	}
	for a := range dimensions {
		axis := make([]float64, n)
		for i, point := range points {
			axis[i] = point[a]
		}
		axes = append(axes, axis)
	}
	return axes, points
}

func TestEveryPointIsNearestToItsOwnMean(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		n, dimensions := 1+rng.IntN(110), []int{1, 3, 10, 200}[rng.IntN(4)]
		k, split := 1+rng.IntN(n), rng.IntN(dimensions+1)
		axes, points := cloud(rng, n, dimensions)
		common := New(axes)
		if err := common.AddAxes(t.Context(), axes[:split]); err != nil {
			t.Fatal(err)
		}
		p := common.Clone()
		if err := p.AddAxes(t.Context(), axes[split:]); err != nil {
			t.Fatal(err)
		}
		for i, x := range points {
			for j, y := range points {
				got, want := float64(p.from(int(p.siteOf[i]))[p.siteOf[j]]), math.Pow(floats.Distance(x, y, 2), 2)/2
				if math.Abs(got-want) > 1e-6*want {
					t.Fatalf("points %d and %d: half the squared distance is %v, want %v", i, j, got, want)
				}
			}
		}

		clusters, err := p.Cluster(t.Context(), k, rng)
		if err != nil || clusters.NumGroups() > k {
			t.Fatalf("clusters %v for k = %d, error %v", clusters, k, err)
		}
		means := map[int32][]float64{}
		for cluster, members := range clusters.Members() {
			for _, i := range members {
				if means[int32(cluster)] == nil {
					means[int32(cluster)] = make([]float64, dimensions)
				}
				floats.AddScaled(means[int32(cluster)], 1/float64(len(members)), points[i])
			}
		}
		for i, x := range points {
			own := floats.Distance(x, means[clusters[i]], 2)
			for cluster, mean := range means {
				if other := floats.Distance(x, mean, 2); other < own-1e-3 {
					t.Fatalf("point %d is %v from its mean, and %v from that of cluster %d", i, own, other, cluster)
				}
			}
		}
	})
}

func TestSeparateBlobsAreFound(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	const blobs = 20
	axes, _ := cloud(rng, 300, 2)
	for i := range axes[0] {
		axes[0][i] += 1000 * float64(i%blobs)
	}
	p := New(axes)
	if err := p.AddAxes(t.Context(), axes); err != nil {
		t.Fatal(err)
	}
	clusters, err := p.Cluster(t.Context(), blobs, rng)
	if err != nil {
		t.Fatal(err)
	}
	for i := range clusters {
		for j := range i {
			if (clusters[i] == clusters[j]) != (i%blobs == j%blobs) {
				t.Fatalf("points %d and %d are in clusters %d and %d", i, j, clusters[i], clusters[j])
			}
		}
	}
}
