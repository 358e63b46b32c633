package soco

import "github.com/socolab/socolab/soco/internal/fail"

// Settings changes what a function records, or how hard it works. Each method with the zero
// Settings is the function of the same name, and ignores the fields that it has no use for.
type Settings struct {
	// Every keeps only the rounds that it divides, and the last. By default Run and
	// Compare keep every round, Sweep the last, and BoundCurve about 200.
	Every int
	// Actions adds x_t as the columns x1, x2, …, and a comparator as u1, u2, ….
	Actions bool
	// Unprojected adds y1, y2, …: the last point that the learner projected in choosing x_t, or x_t
	// itself if it projected none. A domain of your own is not watched, as that would hide its type from
	// the learner. There only the gradient descents of this package show y, and for others it is NaN.
	Unprojected bool
	// Weights adds w1, w2, …: the weights of a mixture's experts in x_t. Any other learner
	// counts as one expert, and an expert that a learner lacks has weight 0. See [Setup].ShowWeights.
	Weights bool

	// Gap is the relative gap at which Offline and BestComparator stop: 1e-4 by default. See [Solution].
	Gap float64
	// MaxIterations limits their work: 20,000 by default.
	MaxIterations int

	// Trials is how many problems WorstCase tries: 200,000 by default.
	Trials int
	// Seed selects WorstCase's random stream.
	Seed int
}

func (s Settings) checkEvery() {
	if s.Every < 0 {
		fail.Refuse("the setting Every must not be negative, and is %d", s.Every)
	}
}
