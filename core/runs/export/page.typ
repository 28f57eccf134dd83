// Draws the JSON that pdf.py passes in. A string is never read as markup, so no text can run.
#let data = json(bytes(sys.inputs.document))
#let (ink, grey, blue, rule) = ("#1c2430", "#5f6b7a", "#1f5fbf", "#d7dde5").map(rgb)

#set document(title: data.title)
#set page(
  margin: 2.2cm,
  footer: context align(center, text(8pt, grey, counter(page).display("1 / 1", both: true))),
)
// Optional ligatures come out jumbled when the text is copied or searched.
#set text(font: data.fonts, size: 10pt, fill: ink, ligatures: false)
#set par(leading: 0.75em, spacing: 1.2em)
#show heading: set block(above: 1.5em, below: 0.9em)
#show link: set text(blue)
// A word longer than a line, such as a web address, may break anywhere.
#show regex("[!-~]{40,}"): word => word.text.clusters().map(box).join()

#let draw(line) = for span in line {
  let body = text(span.text)
  if span.italic { body = emph(body) }
  if span.bold { body = strong(body) }
  if span.url != none { body = link(span.url, body) }
  if span.cites != none and span.cites in data.anchors {
    body = link(label("source-" + str(span.cites)), body)
  }
  body
}

#for item in data.blocks {
  set text(dir: if item.rtl { rtl } else { ltr })
  if item.kind == "Chart" {
    image(bytes(item.svg), format: "svg", width: 100%, alt: item.description)
  } else if item.kind == "Heading" {
    heading(level: item.level, [#draw(item.line)])
  } else if item.kind == "Table" {
    set text(9pt)
    table(
      columns: (1fr,) * item.header.len(),
      stroke: 0.5pt + rule,
      inset: 6pt,
      fill: (_, row) => if row == 0 { rgb("#f2f5f8") },
      table.header(..item.header.map(cell => strong[#draw(cell)])),
      ..item.rows.map(row => row.map(cell => [#draw(cell)])).flatten(),
    )
  } else if item.style == "bullet" {
    list([#draw(item.line)])
  } else if item.style == "quote" {
    let side = if item.rtl { "right" } else { "left" }
    block(width: 100%, stroke: ((side): 2pt + rule), inset: (x: 9pt, y: 3pt), draw(item.line))
  } else if item.style == "source" {
    let body = block(width: 100%, sticky: true, below: 0.7em, draw(item.line))
    [#body#label("source-" + str(item.source_number))]
  } else if item.style == "note" {
    par(text(8.5pt, grey, [#draw(item.line)]))
  } else {
    par([#draw(item.line)])
  }
}
