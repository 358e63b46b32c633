package pep

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// hull is the domain of all averages of some points.
type hull [][]float64

func (h hull) Dim() int { return len(h[0]) }

func (h hull) MinimizeLinear(dst, g []float64) {
	copy(dst, h.least(func(point []float64) float64 { return floats.Dot(g, point) }))
}

func (h hull) Farthest(x []float64) float64 {
	return floats.Distance(x, h.least(func(point []float64) float64 { return -floats.Distance(x, point, 2) }), 2)
}

func (h hull) Diameter() float64 {
	return h.Farthest(h.least(func(point []float64) float64 { return -h.Farthest(point) }))
}

// least returns the point with the least score.
func (h hull) least(score func(point []float64) float64) []float64 {
	return slices.MinFunc(h, func(a, b []float64) int { return cmp.Compare(score(a), score(b)) })
}

// A normal that is shorter than this share of the distance to the face, or an angle whose cosine is less, is rounding.
const shortestNormal, leastCosine = 1e-15, 1e-14

// Project follows Wolfe (Finding the nearest point in a polytope, 1976). It holds the nearest point
// of a face, and adds the point that lies farthest towards y from there, until none lies that way.
func (h hull) Project(y []float64) {
	face := hull{h.least(func(point []float64) float64 { return floats.Distance(y, point, 2) })}
	weights := []float64{1}
	for range 20 * len(h) { // only rounding can make it cycle
		// Move the weights towards the aim. If one reaches 0 on the way, its point leaves the face.
		aim, normal := face.nearestInSpan(y)
		share, leaving := 1.0, -1
		for i, w := range weights {
			if aim[i] < 0 && w/(w-aim[i]) <= share {
				share, leaving = w/(w-aim[i]), i
			}
		}
		floats.AddScaled(weights, share, difference(aim, weights))
		if leaving >= 0 {
			face, weights = slices.Delete(face, leaving, leaving+1), slices.Delete(weights, leaving, leaving+1)
			continue
		}
		height := func(point []float64) float64 { return floats.Dot(normal, difference(point, face[0])) }
		next := h.least(func(point []float64) float64 { return -height(point) })
		distance := floats.Norm(normal, 2)
		inside := distance <= shortestNormal*floats.Distance(y, face[0], 2)
		if inside || height(next) <= leastCosine*distance*floats.Distance(next, face[0], 2) {
			break
		}
		face, weights = append(face, next), append(weights, 0)
	}
	clear(y)
	for i, point := range face {
		floats.AddScaled(y, weights[i], point)
	}
}

// nearestInSpan returns the weights, with sum 1, of the nearest point to y in
// the affine span of the points, and the normal from there to y.
func (h hull) nearestInSpan(y []float64) (weights, normal []float64) {
	var axes, edges [][]float64            // an orthonormal basis, and the edges from h[0] in its coordinates
	split := func(v []float64) []float64 { // by Gram–Schmidt
		coordinates := make([]float64, len(h))
		for range 2 { // the second pass keeps even a tiny remainder orthogonal
			for i, axis := range axes {
				c := floats.Dot(axis, v)
				coordinates[i] += c
				floats.AddScaled(v, -c, axis)
			}
		}
		return coordinates
	}
	for i, point := range h[1:] {
		axis := difference(point, h[0])
		edge := split(axis)
		edge[i] = floats.Norm(axis, 2)
		axes, edges = append(axes, floats.ScaleTo(axis, 1/edge[i], axis)), append(edges, edge)
	}
	normal, weights = difference(y, h[0]), make([]float64, len(h))
	rest := split(normal)
	for i, edge := range slices.Backward(edges) {
		weights[i+1] = rest[i] / edge[i]
		floats.AddScaled(rest, -weights[i+1], edge)
	}
	weights[0] = 1 - floats.Sum(weights)
	return weights, normal
}

func difference(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }
