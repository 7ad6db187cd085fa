package booktest

import (
	"fmt"

	"loremaster/rules/eventlog"
)

// LongRoster is the log of a Crusade roster with 50 units and over 2,000 entries.
func LongRoster() string {
	events := []string{eventlog.Write('A', "Host", "Ann", "Pact", 9000, 5)}
	for unit := range 50 {
		events = append(events, eventlog.Write('U', fmt.Sprint("Squad ", unit), 100, "infantry biological", "Battle-ready"))
	}
	for round := 0; len(events) < 2000; round++ {
		var gains []any
		for n := range 10 {
			gains = append(gains, 1+(round+5*n)%50, n == 0, 1, "", "")
		}
		unit := 1 + round%50
		events = append(events, eventlog.Write('B', "warzone", "won", true, 1, 1, "Bo"), eventlog.Write('X', gains...),
			eventlog.Write('S', unit, 3, "Fatigued"), eventlog.Write('Q', "repair-and-recuperate", 1, unit, 100, "Fatigued"),
			eventlog.Write('N'))
	}
	return eventlog.Join(events...)
}
