package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/socolab/socolab/soco/internal/shape"
	"github.com/socolab/socolab/soco/internal/vec"
)

const (
	ellipsoidDim = 50    // the work grows as the fourth power of the dimension
	shrinkings   = 80    // how many times the axes may shrink by a factor of e
	thinnest     = 1e-10 // the ratio of width to length below which a cut has too few digits
	unknownReach = 100   // how many strides are searched of a domain that does not tell its size
)

// ellipsoid is minimize by the ellipsoid method (Bland, Goldfarb and Todd, 1981), which needs only subgradients,
// and so takes kinks and narrow valleys. The set of center + B·u, for ‖u‖ ≤ 1, always holds a minimiser.
// So the width of that set along a cut bounds the gap.
func (f objective) ellipsoid(x []float64, share float64) (least float64, ok bool) {
	p, n, radius := f.p, float64(len(x)), 2*f.p.reach
	if math.IsNaN(radius) {
		radius = unknownReach * p.stride(x)
	}
	first, center, b, v := slices.Clone(x), slices.Clone(x), vec.Matrix(p.dim, p.dim), vec.Matrix(4, p.dim)
	point, cut, u, lengths := v[0], v[1], v[2], v[3]
	for i := range b {
		b[i][i] = radius * (1 + math.Mod(float64(i)*math.Phi, 1)) // uneven, or symmetry could leave an axis uncut
	}
	gap, enough := math.Inf(1), 0.0
	for range 2 * p.dim * (p.dim + 1) * shrinkings {
		depth, doubt := f.cut(cut, point, center)
		clear(u)
		for i, row := range b {
			vec.AddScaled(u, cut[i], row)
			lengths[i] = vec.Norm(row)
		}
		width := vec.Norm(u)
		if width-depth < gap {
			gap = max(width-depth, 0)
			copy(x, point)
			enough = share * math.Abs(f.value(x))
		}
		ok = ok || gap <= enough || width-depth <= doubt
		if gap <= enough || width <= max(thinnest*magnitude(cut, lengths), epsilon*magnitude(cut, center), -2*n*depth) {
			break
		}
		// The least ellipsoid that holds what the cut leaves. Rounding could make a deep cut leave nothing.
		alpha := min(depth/width, 0)
		shift := (1 + n*alpha) / (n + 1)
		squeeze, swell := 1-math.Sqrt(1-2*shift/(1+alpha)), n*math.Sqrt((1-alpha*alpha)/(n*n-1))
		vec.Rescale(u, width, 1)
		for i, row := range b {
			along := vec.Dot(row, u)
			center[i] -= shift * along
			vec.AddScaled(row, -squeeze*along, u)
			floats.Scale(swell, row)
		}
	}
	if math.IsNaN(p.reach) && vec.Distance(x, first) > radius/2 { // a better point may lie beyond the search
		return math.Inf(-1), false
	}
	return f.value(x) - gap, ok
}

// cut sets point to the projection of center, and dst to a vector with which every z of the domain has
//
//	f(z) ≥ f(point) + ⟨dst, z − center⟩ + depth.
//
// That is a subgradient plus, outside the domain, a normal of the same length. Doubt is the rounding in this.
func (f objective) cut(dst, point, center []float64) (depth, doubt float64) {
	p, scale := f.p, f.p.scale(center)
	copy(point, center)
	p.domain.Project(point)
	f.gradient(dst, point)
	depth = dotOffset(dst, center, point)
	if vec.Distance(center, point) <= safety*epsilon*scale {
		return depth, safety * epsilon * vec.Norm(dst) * scale
	}
	// So near the boundary the normal has few digits. Projecting from further out restores them.
	normal, touch := floats.SubTo(p.spare, center, point), p.scratch
	if _, round := p.domain.(*shape.Ball); round {
		copy(normal, point)
	}
	vec.Rescale(normal, vec.Norm(normal), min(scale, p.stride(point)))
	floats.Add(normal, point)
	copy(touch, normal)
	p.domain.Project(touch)
	floats.Sub(normal, touch)
	slope := vec.Norm(dst)
	vec.Rescale(normal, math.Max(vec.Norm(normal), tiny), slope)
	floats.Add(dst, normal)
	return depth + dotOffset(normal, center, touch), p.projectionError() * slope * scale
}
