package soco

import (
	"github.com/go-gota/gota/dataframe"

	"github.com/socolab/socolab/soco/internal/fail"
	"github.com/socolab/socolab/soco/internal/frame"
)

// Mean averages a column over seeds, which are the columns with "seed" in their names. It gives a row
// for each learner, each value of the columns named by, each value of any other parameter that
// varies, and each round t if a run has several rows. A parameter is a column before learner or a seed.
//
// A row has those columns, the number of seeds n, the mean, and Student's 95% confidence interval
// as column+"_lo" and column+"_hi", which package nb draws as a band. If n is taken, it is called n_.
//
// Two runs that differ only in their results are an error. In a frame with no seed, the rows that
// are averaged must differ in nothing but the column.
func Mean(df dataframe.DataFrame, column string, by ...string) dataframe.DataFrame {
	return Means(df, []string{column}, by...)
}

// Means is [Mean] for several columns.
func Means(df dataframe.DataFrame, columns []string, by ...string) (means dataframe.DataFrame) {
	if df.Err != nil {
		return df
	}
	defer fail.Catch(&means.Err, prefix)
	return fail.Must(frame.Means(df, columns, by))
}
