package tool

import "testing"

func TestAFlagsDefaultIsDescribedAsYesOrNo(t *testing.T) {
	for written, want := range map[string]string{"false": "no", "no": "no", "true": "yes"} {
		flag := Param{Label: "Night", Type: Flag, Default: written}
		if got := flag.Describe(); got != "Night. Yes or no. Default: "+want+"." {
			t.Errorf("a default of %s is described as %q", written, got)
		}
	}
}
