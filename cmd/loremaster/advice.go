package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/build"
	"loremaster/generator/site"
	"loremaster/internal/hosts"
	"loremaster/internal/samples"
)

// warnOfSamples warns of whatever init wrote that is still as init wrote it.
func warnOfSamples(model *site.Site, dir string) {
	var files []string
	for _, entry := range slices.Concat(model.Records, model.Pages) {
		if isSample(entry) {
			files = append(files, filepath.Join(dir, entry.Source.Path))
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	if len(files) > 0 {
		warn("the site still has its samples, which readers will see; delete them from " + strings.Join(files, " and ") +
			" (the whole file, unless you have added to it), and publish again")
	}
	home := filepath.Join(dir, samples.HomeFile)
	if text, err := os.ReadFile(home); err == nil && dir != "" && strings.Contains(string(text), samples.HomeWords) {
		warn("the front page still has its sample words; write your own in " + home)
	}
}

func isSample(entry *site.Entry) bool {
	if entry.Source == nil {
		return false
	}
	return samples.IsPage(entry.Source.Path, entry.Title) || samples.Is(entry.ID, entry.Title)
}

// measureSite finds the size of each file of a site that has been written to a folder.
func measureSite(built *build.Build, out string) hosts.Site {
	files, _ := built.Files() // they were listed when they were written
	sizes := make(hosts.Site, len(files))
	for _, file := range files {
		if info, err := os.Stat(filepath.Join(out, file.Path)); err == nil {
			sizes[file.Path] = info.Size()
		}
	}
	return sizes
}

// adviseOnHosts warns of the limits that a site passes, and names the hosts that it fits.
func adviseOnHosts(sizes hosts.Site, key, baseURL string) {
	candidates, known := hosts.For(key, baseURL)
	var fitting []string
	for _, host := range candidates {
		excesses := host.Excesses(sizes)
		for _, excess := range excesses {
			warn(host.Name + " " + excess)
		}
		refusal := host.Refusal(sizes)
		switch {
		case refusal != "" && known:
			warn(host.Name + " " + refusal)
		case refusal != "":
			// Every site has such files, so this is no warning unless the site is bound for that host.
			fmt.Printf("%s %s.\n", host.Name, refusal)
		case len(excesses) == 0:
			fitting = append(fitting, host.Name)
		}
	}
	if len(fitting) > 0 {
		fmt.Printf("It is within the limits of: %s.\n", strings.Join(fitting, "; "))
	}
	if !known {
		fmt.Println("To hear only of your own host, name it with --host.")
	}
}
