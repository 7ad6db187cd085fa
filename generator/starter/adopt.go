package starter

import (
	"errors"
	"io/fs"

	"loremaster/generator/load"
)

// Adopt adds a site.toml to a folder of Markdown, which goes on being read as it was: by the settings of
// the program that it was written for. Of the choices it takes the title, the address and the workflow.
func Adopt(dir, writtenFor string, choices Choices) (wrote, kept []string, err error) {
	choices.BaseURL, err = load.BaseURL(choices.BaseURL)
	if err != nil {
		return nil, nil, err
	}
	if choices.GitHub {
		workflow, err := choices.fill("site/" + workflowFile + ".tmpl")
		if err == nil {
			err = Create(dir, workflowFile, workflow)
		}
		switch {
		case errors.Is(err, fs.ErrExist):
			kept = append(kept, workflowFile)
		case err != nil:
			return nil, nil, err
		default:
			wrote = append(wrote, workflowFile)
		}
	}
	if err := Create(dir, configFile, []byte(adoptedConfig(writtenFor, choices))); err != nil {
		return wrote, kept, err
	}
	return append(wrote, configFile), kept, nil
}

func adoptedConfig(writtenFor string, choices Choices) string {
	address := `# base_url = "https://example.org/rules/"`
	if choices.BaseURL != "" {
		address = "base_url = " + quoteOnOneLine(choices.BaseURL)
	}
	return `# A line that starts with # is a note to you. What is set here comes before the folder's other settings.

title = ` + quoteOnOneLine(choices.Title) + `
# language = "de"

# Where the site will live. "loremaster publish" needs it.
` + address + `

# The pages stay where they are, with the order and the addresses that this program gives them.
written_for = ` + quoteOnOneLine(writtenFor) + `

# A dead link is only a warning. Take this line away to have it stop the build.
strict = false
`
}
