package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/socolab/socolab/datasets"
)

const stack = "host,time,load\n" +
	"a,2024-05-01 00:00,1\na,2024-05-01 01:00,2\na,2024-05-01 02:00,3\n" +
	"b,2024-05-01 00:00,100\nb,2024-05-01 01:00,200\nb,2024-05-01 02:00,300\n"

func TestStackIsRefusedOrSpreadInAnyOrderOfRows(t *testing.T) {
	random, lines := rand.New(rand.NewPCG(3, 0)), strings.Fields(strings.ReplaceAll(stack, " ", "T"))
	for range 50 {
		text := strings.Join(lines, "\n")
		wantError(t, read(reader{}, text).Err, `"host"`, "Reader.Series")
		wantError(t, read(reader{}, text, "load").Err, `"host"`, "Reader.Series")
		df := read(reader{Series: "host"}, text, "load")
		if !slices.Equal(df.Names(), []string{"time", "a", "b"}) {
			t.Fatalf("%q gave %v", text, df)
		}
		wantColumn(t, df, "a", 1, 2, 3)
		wantColumn(t, df, "b", 100, 200, 300)
		rows := lines[1:]
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	}
}

func TestOtherSpellingsOfAStack(t *testing.T) {
	for _, c := range []struct{ label, text string }{
		{"sensor_id", "date,sensor_id,load\n2024-05-01,1,5\n2024-05-01,2,50\n2024-05-02,1,6\n2024-05-02,2,60\n"},
		{"n", "n,date,load\n1,2024-05-01,5\n1,2024-05-02,6\n2,2024-05-01,50\n2,2024-05-02,60\n"},
		{"floor", "date,floor,load\n2024-05-01,1,5\n2024-05-01,2,50\n2024-05-02,1,6\n2024-05-02,2,60\n"},
		{"PERMNO", "year,PERMNO,load\n2023,10107,5\n2023,14593,50\n2024,10107,6\n2024,14593,60\n"},
		{"half", "date,half,load\n2024-05-01,AM,5\n2024-05-01,PM,50\n2024-05-02,AM,6\n2024-05-02,PM,60\n"},
		{"who", "t,who,load\n1,1st,5\n2,1st,6\n1,two,50\n2,two,60\n"},
		{"learner", "learner,t,load\nOGD,1,5\nOGD,2,6\nlazy,1,50\nlazy,2,60\n"},
		{"at", "time,at,load\n1,10.0.0.1:80,5\n1,10.0.0.2:80,50\n2,10.0.0.1:80,6\n2,10.0.0.2:80,60\n"},
		{"term", "year,term,load\n2023,2Y,5\n2023,5Y,50\n2024,2Y,6\n2024,5Y,60\n"},
		{"land", "land,year,load\nDE,2023,5\nNA,2023,50\nDE,2024,6\nNA,2024,60\n"},
		{"host", "host,time,load\na,00:00,5\na,01:00,6\nb,00:00,50\nb,01:00,60\n"},
	} {
		t.Run(c.label, func(t *testing.T) {
			wantError(t, read(reader{}, c.text, "load").Err, fmt.Sprintf("Reader.Series to %q", c.label))
			df := read(reader{Series: c.label}, c.text, "load")
			if df.Ncol() != 3 {
				t.Fatal(df)
			}
			wantColumn(t, df, df.Names()[1], 5, 6)
			wantColumn(t, df, df.Names()[2], 50, 60)
		})
	}
	offset := strings.NewReplacer(":00,100", ":30,100", ":00,200", ":30,200", ":00,300", ":30,300").Replace(stack)
	wantError(t, read(reader{}, offset).Err, `"host"`)

	twoLabels := "date,host,metric,v\n"
	for i := range 12 {
		twoLabels += fmt.Sprintf("2024-05-0%d,%c,%c,%d\n", 1+i/4, "ab"[i%2], "xy"[i/2%2], i)
	}
	wantError(t, read(reader{}, twoLabels).Err, `"host"`, "Reader.Text")
	wantError(t, read(reader{Text: []string{"host"}}, twoLabels).Err, `"metric"`)
	wantError(t, read(reader{Series: "host"}, twoLabels).Err, "line 4", "second row")
}

func TestHostsAskedInTurnAreAStack(t *testing.T) {
	const polled = "time,host,load\n" +
		"2024-05-01 00:00:00,a,1\n2024-05-01 00:00:02,b,100\n" +
		"2024-05-01 00:05:01,b,200\n2024-05-01 00:05:02,a,2\n" +
		"2024-05-01 00:10:00,a,\n2024-05-01 00:10:03,b,300\n"
	wantError(t, read(reader{Missing: datasets.Fill}, polled, "load").Err, `Reader.Series to "host"`)
	kept := read(reader{Text: []string{"host"}, Missing: datasets.Fill}, strings.Replace(polled, "b,300", "b,", 1))
	wantColumn(t, kept, "load", 1, 100, 200, 2, 2, 200)
	spread := read(reader{Series: "host", Missing: datasets.Fill | datasets.Drop}, polled)
	wantColumn(t, spread, "b", 100, 200, 200, 200, 300)
}

func TestRepeatedTimesAloneAreNoFault(t *testing.T) {
	for _, text := range []string{
		"date,v\n2024-05-01,1\n2024-05-01,2\n2024-05-02,3\n2024-05-02,4\n",
		"date,order,v\n2024-05-01,p,1\n2024-05-01,q,2\n2024-05-02,r,3\n2024-05-02,s,4\n",
		"date,shop,v\n2024-05-01,a,1\n2024-05-01,a,2\n2024-05-02,b,3\n2024-05-02,b,4\n",
		"date,period,v\n2024-05-01,1,1\n2024-05-01,2,2\n2024-05-02,1,3\n2024-05-02,2,4\n",
		"date,slot,v\n2024-05-01,0:00–12:00,1\n2024-05-01,12:00–0:00,2\n" +
			"2024-05-02,0:00–12:00,3\n2024-05-02,12:00–0:00,4\n",
		"date,time,v\n2024-05-01,931,1\n2024-05-01,1559,2\n2024-05-02,931,3\n2024-05-02,1559,4\n",
		"date,time,v\n2024-05-01,93000,1\n2024-05-01,160000,2\n2024-05-02,93000,3\n2024-05-02,160000,4\n",
		"date,name,v\n2024-05-04,Sat,1\n2024-05-05,Sun,2\n2024-05-11,Sat,3\n2024-05-12,Sun,4\n",
		"date,day,v\n2024-10-30,,1\n2024-10-31,,2\n2024-11-01,All Saints,3\n2024-11-02,,4\n",
		"Year,Period,v\n2023,M01,1\n2023,M02,2\n2024,M01,3\n2024,M02,4\n",
		"date,sky,v\n2024-05-03,wet,3\n2024-05-01,dry,1\n2024-05-04,dry,4\n2024-05-02,wet,2\n",
	} {
		wantColumn(t, read(reader{}, text, "v"), "v", 1, 2, 3, 4)
	}
}

func TestAGapIsFilledFromItsOwnSeries(t *testing.T) {
	empty, absent := strings.Replace(stack, "200", "", 1), strings.Replace(stack, "b,2024-05-01 01:00,200\n", "", 1)
	for _, text := range []string{empty, absent} {
		wantError(t, read(reader{Missing: datasets.Fill}, text).Err, "Reader.Series")
		wantError(t, read(reader{Series: "host"}, text).Err, `"b"`, "2024-05-01 01:00", "Reader.Missing")
		wantColumn(t, read(reader{Series: "host", Missing: datasets.Fill}, text), "b", 100, 100, 300)
		wantColumn(t, read(reader{Series: "host", Missing: datasets.Drop}, text), "a", 1, 3)
	}
	numbered := strings.NewReplacer("\na,", "\n1,", "\nb,", "\n2,").Replace(empty)
	wantColumn(t, read(reader{Missing: datasets.Fill}, numbered), "load", 1, 100, 2, 100, 3, 300)
	kept := read(reader{Text: []string{"host"}, Missing: datasets.Fill}, empty)
	wantColumn(t, kept, "load", 1, 100, 2, 100, 3, 300)
}

func TestSeriesOfSeveralColumns(t *testing.T) {
	const text = "date,ticker,Close,Volume\n2024-05-01,B,2,20\n2024-05-01,A,1,10\n"
	df := read(reader{Series: "ticker"}, text)
	if !slices.Equal(df.Names(), []string{"date", "Close A", "Close B", "Volume A", "Volume B"}) {
		t.Errorf("got %v", df)
	}
	wantColumn(t, df, "Volume B", 20)
	wantError(t, read(reader{Series: "job"}, "job,v\nA,1\nB,2\n").Err, "Reader.Time")
	wantError(t, read(reader{Series: "ticker"}, text, "date").Err, "a column of numbers")
	wantError(t, read(reader{Series: "ticker", Text: []string{"date"}}, text).Err, "neither Text")
}

func TestTextComesBackAsWritten(t *testing.T) {
	for text, want := range map[string]string{
		"time,item\n2024-05-02,007\n2024-05-01,NA\n":           "[[time item] [2024-05-01 NA] [2024-05-02 007]]",
		"time,ITEM,user\n2024-05-01,x,u\n2024-05-01,\"y,z\",v": "[[time item] [2024-05-01 x] [2024-05-01 y,z]]",
		"item\nfirst page\nsum\n":                              "[[item] [first page] [sum]]",
		"item\n1.50\n2\n":                                      "[[item] [1.50] [2]]",
		"item,v\n\"a;\",\n\" 'b \",\n\",\",x\n":                "[[item] [a;] [ 'b ] [,]]",
		"item,time\n1790000000000000001,00:01\n":               "[[time item] [00:01 1790000000000000001]]",
		"item\npage 1\nred, green\npage 2\n":                   "[[item] [page 1] [red, green] [page 2]]",
		"v,item\n3,x\n":                                        "[[item v] [x 3.000000]]",
	} {
		df := read(reader{Text: []string{"item"}}, text)
		if df.Err != nil || fmt.Sprint(df.Records()) != want {
			t.Errorf("%q gave %v, want %s", text, df, want)
		}
	}
	const gap = "time,item\n2024-05-01,x\n2024-05-02,\n"
	wantError(t, read(reader{Text: []string{"item"}}, gap).Err, `line 3, column "item"`)
	wantError(t, read(reader{}, gap).Err, "Reader.Text")
}

func TestFractionsOfASecondOrderTheRows(t *testing.T) {
	const text = "time,v\n2024-05-01 10:00:00.75,2\n2024-05-01 10:00:00.25,1\n2024-05-01 10:00:01.5,3\n"
	wantColumn(t, read(reader{}, text), "v", 1, 2, 3)
}

// Both sides trade in each minute, but one of them twice, so this is a log of events.
func TestLabelsWithSeveralRowsAtATimeAreNoStack(t *testing.T) {
	text := "time,side,v\n"
	for i := range 6 {
		text += fmt.Sprintf("2024-05-01 10:0%d,%s,%d\n", i/3, []string{"buy", "sell", "buy"}[i%3], i)
	}
	wantColumn(t, read(reader{}, text, "v"), "v", 0, 1, 2, 3, 4, 5)
}

func TestALabelThatIsAskedForInAnyCaseIsKept(t *testing.T) {
	const text = "date,Floor,load\n2024-05-01,1,5\n2024-05-01,2,50\n2024-05-02,1,6\n2024-05-02,2,60\n"
	for _, name := range []string{"Floor", "floor"} {
		wantColumn(t, read(reader{}, text, name, "load"), name, 1, 2, 1, 2)
	}
}
