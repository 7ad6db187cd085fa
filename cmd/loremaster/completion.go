package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/rules/tool"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"bash, zsh, fish or powershell."`
}

// Each script hands the line so far to "loremaster complete", and falls back on file names.
var completionScripts = map[string]string{
	"bash": `# Add to ~/.bashrc: eval "$(loremaster completion bash)"
_loremaster() {
  local IFS=$'\n' line=${COMP_LINE:0:COMP_POINT}
  COMPREPLY=($("$1" complete -- "$line" 2>/dev/null))
  # Bash splits words at an equals sign.
  if [[ ${line##* } == *=* ]]; then COMPREPLY=("${COMPREPLY[@]#*=}"); fi
  if [[ ${COMPREPLY[*]} == *= ]]; then compopt -o nospace 2>/dev/null; fi
}
complete -o default -F _loremaster loremaster
`,
	"zsh": `#compdef loremaster
# Add to ~/.zshrc, after compinit: eval "$(loremaster completion zsh)"
_loremaster() {
  local -a found=(${(f)"$(${words[1]} complete -- "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
  if (( ! $#found )); then _files; return; fi
  compadd -S '' -- ${(M)found:#*=}
  compadd -- ${found:#*=}
}
compdef _loremaster loremaster
`,
	"fish": `# Save as ~/.config/fish/completions/loremaster.fish
function __loremaster
    set -l found (loremaster complete -- (commandline -cp) 2>/dev/null)
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c loremaster -f -a '(__loremaster)'
`,
	"powershell": `# Add to $PROFILE: loremaster completion powershell | Out-String | Invoke-Expression
Register-ArgumentCompleter -Native -CommandName loremaster -ScriptBlock {
  param($word, $command, $cursor)
  $length = $cursor - $command.Extent.StartOffset
  loremaster complete '--' "$command".PadRight($length).Substring(0, $length) 2>$null
}
`,
}

func (c *completionCommand) Run() error {
	_, err := fmt.Print(completionScripts[c.Shell])
	return err
}

type completeCommand struct {
	Line string `arg:"" help:"The command line up to the cursor."`
}

func (c *completeCommand) Run(parsed *kong.Context) error {
	words := strings.Fields(c.Line)
	if strings.HasSuffix(c.Line, " ") {
		words = append(words, "")
	}
	if len(words) < 2 {
		return nil
	}
	before := words[1 : len(words)-1] // the first is the program's name
	typed := words[len(words)-1]
	for _, word := range candidates(parsed.Model.Node, before, typed) {
		if strings.HasPrefix(word, typed) {
			fmt.Println(word)
		}
	}
	return nil
}

// position is where the words typed so far have led.
type position struct {
	command   *kong.Node
	arguments []string
	site      string
	awaiting  *kong.Flag // the flag whose value comes next
}

// step moves past one word.
func (p *position) step(word string) {
	if p.awaiting != nil {
		if p.awaiting.Name == "site" {
			p.site = word
		}
		p.awaiting = nil
		return
	}
	for _, child := range p.command.Children {
		if child.Name == word {
			p.command = child
			return
		}
	}
	for _, flag := range p.command.Flags {
		if "--"+flag.Name == word && !flag.IsBool() {
			p.awaiting = flag
		}
	}
	if !strings.HasPrefix(word, "-") {
		p.arguments = append(p.arguments, word)
	}
}

// candidates lists what could follow some words, from the command line's own declaration.
func candidates(root *kong.Node, before []string, typed string) (words []string) {
	at := position{command: root}
	for _, word := range before {
		at.step(word)
	}
	command := at.command
	switch {
	case at.awaiting != nil:
		return flagValues(at.awaiting)
	case strings.HasPrefix(typed, "-"):
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
	case command.Name == "run", command.Name == "replace" && at.arguments == nil:
		return siteWords(at, typed)
	case len(at.arguments) < len(command.Positional):
		return enumOf(command.Positional[len(at.arguments)])
	default:
		for _, child := range command.Children {
			if !child.Hidden {
				words = append(words, child.Name)
			}
		}
	}
	return words
}

func enumOf(value *kong.Value) []string {
	if value.Enum == "" {
		return nil
	}
	return value.EnumSlice()
}

func flagValues(flag *kong.Flag) []string {
	if flag.Name == "books" {
		return load.Books()
	}
	return enumOf(flag.Value)
}

// siteWords lists the site's record ids, its tools, a tool's parameters or a parameter's values.
func siteWords(at position, typed string) (words []string) {
	dir, _ := siteDir(at.site)
	model, _ := build.From(load.New(dir, offered), "").Resolve()
	switch {
	case at.command.Name == "replace":
		for _, record := range model.Records {
			words = append(words, record.ID)
		}
	case at.arguments == nil:
		for _, each := range model.Engine.Offered() {
			words = append(words, each.Name)
		}
	default:
		if asked, err := model.Engine.Tool(at.arguments[0]); err == nil {
			return parameterWords(model.Engine, asked, typed)
		}
	}
	return words
}

func parameterWords(engine *tool.Engine, asked *tool.Tool, typed string) (words []string) {
	for _, param := range asked.Parameters(engine.Book) {
		if !strings.HasPrefix(typed, param.Name+"=") {
			words = append(words, param.Name+"=")
			continue
		}
		for _, choice := range param.Choices {
			words = append(words, param.Name+"="+choice.Value)
		}
		if param.Of != "" {
			for _, record := range engine.Book.Records(param.Of) {
				words = append(words, param.Name+"="+record.Head().ID)
			}
		}
	}
	return words
}
