//go:build !amd64 || purego

package vec

const useAVX2 = false

// noAssembly is what the stand-ins for assembly panic with. Nothing calls them.
const noAssembly = "vec: assembly kernel in a build without assembly"
