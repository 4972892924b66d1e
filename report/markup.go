package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// WriteMarkdown writes the table in GitHub's Markdown.
func (t Table) WriteMarkdown(w io.Writer) error {
	var out strings.Builder
	paragraphs := func(lines []string) {
		for _, line := range lines {
			fmt.Fprintf(&out, "\n%s\n", markdown(line))
		}
	}
	row := func(cells []string) { fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | ")) }
	paragraphs(t.Title)
	out.WriteString("\n")
	row(escaped(t.Header, markdown))
	row(t.alignments("---", "---:"))
	for _, cells := range t.Rows {
		row(escaped(cells, markdown))
	}
	paragraphs(t.Notes)
	_, err := io.WriteString(w, out.String()[1:])
	return err
}

// WriteLaTeX writes the table as a tabular, which needs the package booktabs.
// The title and notes become comments.
func (t Table) WriteLaTeX(w io.Writer) error {
	var out strings.Builder
	for _, line := range slices.Concat(t.Title, t.Notes) {
		fmt.Fprintf(&out, "%% %s\n", latex(line))
	}
	// The braces keep a leading [ or * from being read as part of the \\ above.
	row := func(cells []string) { fmt.Fprintf(&out, "{}%s \\\\\n", strings.Join(escaped(cells, latexCell), " & ")) }
	fmt.Fprintf(&out, "\\begin{tabular}{%s}\n\\toprule\n", strings.Join(t.alignments("l", "r"), ""))
	row(t.Header)
	out.WriteString("\\midrule\n")
	for _, cells := range t.Rows {
		row(cells)
	}
	out.WriteString("\\bottomrule\n\\end{tabular}\n")
	_, err := io.WriteString(w, out.String())
	return err
}

// latexCell keeps the line breaks of a heading.
func latexCell(cell string) string {
	lines := escaped(strings.Split(cell, "\n"), latex)
	if len(lines) == 1 {
		return lines[0]
	}
	return `\shortstack[r]{` + strings.Join(lines, `\\{}`) + "}"
}

func (t Table) alignments(left, right string) []string {
	marks := slices.Repeat([]string{left}, len(t.Header))
	for i := range marks {
		if t.holdsFigures(i) {
			marks[i] = right
		}
	}
	return marks
}

func escaped(cells []string, escape func(string) string) []string {
	out := make([]string, len(cells))
	for i, cell := range cells {
		out[i] = escape(cell)
	}
	return out
}

// replacer escapes each of some characters with a backslash, and makes other replacements.
func replacer(special string, pairs ...string) func(string) string {
	for _, c := range special {
		pairs = append(pairs, string(c), `\`+string(c))
	}
	return strings.NewReplacer(append(pairs, "\n", " ", "\r", " ")...).Replace
}

var (
	markdown = replacer("\\`*_[]<>|~#$&!:@", "www.", `www\.`)
	latex    = replacer(`&%$#_{}`, `\`, `\textbackslash{}`, "^", `\textasciicircum{}`, "~", `\textasciitilde{}`,
		"<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "`", `\textasciigrave{}`, "--", "-{}-{}", "±", `$\pm$`, "×", `$\times$`)
)
