// Every printout. All that it says comes in `data`, as strings, which Typst never reads as markup.
#import "tables.typ": tables
#import "cards.typ": cards
#import "norm.typ": norms
#import "pieces.typ": pieces

#let reports = json(bytes(sys.inputs.data))
#let data = reports.first()

#set document(title: (data.event, data.title).filter(it => it != "").join(": ", default: none))
// With edges in ems, a line is as high in one script as in another.
#set text(font: "Noto Sans", size: 10pt, dir: ltr, top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: 0.3em, spacing: 0.5em, linebreaks: "simple")
#set page(paper: data.paper, margin: 12mm)

#for data in reports {
  pagebreak(weak: true)
  if data.layout == "norm" { norms(data) } else if "tables" in data { tables(data) } else {
    let items = data.remove("items")
    if data.layout == "cards" { cards(data, items) } else { pieces(data, items) }
  }
}
