//go:build !amd64 || purego

package vec

func updateMultiplyAVX2(tiles []Tile, first int, v, w, u, p []float64) { panic(noAssembly) }
func reflectAVX2(strip []StripRow, u []float64)                        { panic(noAssembly) }
func rotateAVX2(strip []StripRow, rotations []Rotation)                { panic(noAssembly) }
func shortfallAVX2(weights []float64, x, y []float32) float64          { panic(noAssembly) }
