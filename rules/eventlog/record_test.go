package eventlog

import (
	"reflect"
	"strings"
	"testing"
)

type (
	portOfCall struct {
		Name   string
		Stayed bool
	}
	storm struct {
		Force int
		Name  string
	}
	voyage struct {
		Ship  string
		Delay int `log:"omitzero"`
		Dice  [2]int
		Crew  []string `log:"counted"`
		Storm *storm
		Days  int
		Ports []portOfCall
	}
)

func TestAnEventIsStoredAsItsFieldsInOrder(t *testing.T) {
	stored := map[string]voyage{
		"V..0.0.0...0": {},
		"V~Sea_Hare~.-2.3.4.2.~Al~.bo.9.~Ida~.12.hull.y.leith": {
			Ship:  "Sea Hare",
			Delay: -2,
			Dice:  [2]int{3, 4},
			Crew:  []string{"Al", "bo"},
			Storm: &storm{Force: 9, Name: "Ida"},
			Days:  12,
			Ports: []portOfCall{{Name: "hull", Stayed: true}, {Name: "leith"}},
		},
		"V..0.0.0.0..0": {Storm: &storm{}},
	}
	for want, event := range stored {
		if got := Write('V', Values(event)...); got != want {
			t.Errorf("%+v is written as %s, want %s", event, got, want)
		}
		events, err := Parse(Join(want))
		if err != nil {
			t.Fatal(err)
		}
		if got := Read[voyage](events[0]); !reflect.DeepEqual(got, event) {
			t.Errorf("%s is read as %+v, want %+v", want, got, event)
		}
	}
}

func TestFieldsThatAnOlderLogLacksAreZero(t *testing.T) {
	events, err := Parse("Vhare.1Z")
	if err != nil {
		t.Fatal(err)
	}
	if got := Read[voyage](events[0]); !reflect.DeepEqual(got, voyage{Ship: "hare", Delay: 1}) {
		t.Errorf("read %+v", got)
	}
}

func TestAFieldThatDoesNotFitEndsTheReplay(t *testing.T) {
	tracker := Tracker[int]{{Code: 'V', Apply: func(days *int, e Event) {
		*days += e.Within(Read[voyage](e).Delay, 0, 9)
	}}}
	reasons := map[string]string{
		"Va.2Va.soonZ":     "its value 2 is not a number",
		"Va.2Va.10Z":       "it has 10 in place of a number from 0 to 9",
		"Va.2Va....99999Z": "its value 5 is not a number from 0 to 2000",
	}
	for log, reason := range reasons {
		days, _, err := tracker.Replay(log, func() *int { return new(int) })
		if *days != 2 || err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s gives %d and %v, want 2 and %q", log, *days, err, reason)
		}
	}
}
