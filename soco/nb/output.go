package nb

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// output is one output of a cell, in each of the forms from which a viewer may choose.
type output = protocol.DisplayData

// richText is an output in HTML for a page, and in Markdown for a PDF.
func richText(page, markdown string) output {
	return output{Data: map[protocol.MIMEType]any{protocol.MIMETextHTML: page, protocol.MIMETextMarkdown: markdown}}
}

// display waits until GoNB has the output, since it drops what it has not read when a program ends.
func display(o output) {
	gonbui.SendData(&o)
	gonbui.Sync()
}

// escape keeps text from being read as HTML, or as mathematics by JupyterLab, whose delimiters cannot span elements.
func escape(text string) string {
	return strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`).Replace(html.EscapeString(text))
}

var markup = regexp.MustCompile("[][\\\\`*_{}<>#$&|~^@]")

// escapeMarkdown returns text on one line, with no markup. It writes entities, as \[ is mathematics in some dialects.
func escapeMarkdown(text string) string {
	entity := func(mark string) string { return fmt.Sprintf("&#%d;", mark[0]) }
	return markup.ReplaceAllStringFunc(strings.Join(strings.Fields(text), " "), entity)
}

// withPicture returns HTML that runs a script, in which picture is the last image before it and this is its element.
//
// The script is the handler of an empty image. An output of JavaScript would make Quarto fetch libraries
// from the network, and a sanitiser prints a script element as text, where it drops a handler in silence.
func withPicture(script string) string {
	const pixel = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
	// JupyterLab keeps cells that are out of sight outside the document, so the search goes outwards.
	const find = `let picture;
for (let around = this.parentElement; around && !picture; around = around.parentElement) {
  const images = [...around.querySelectorAll('img')];
  picture = images[images.indexOf(this) - 1];
}
`
	return fmt.Sprintf(`<img width="0" alt="" src="%s" style="float:left" onload="%s">`,
		pixel, html.EscapeString(find+script))
}

// captionOutput shows a caption, and can make it the alt text of the picture above.
func captionOutput(caption string, isAlt bool) output {
	describe := ""
	if isAlt {
		describe = withPicture("picture.alt = this.parentElement.textContent;")
	}
	return richText(`<div class="soco-caption" style="max-width:48em"><i>`+escape(caption)+"</i>"+describe+"</div>",
		"*"+escapeMarkdown(caption)+"*")
}
