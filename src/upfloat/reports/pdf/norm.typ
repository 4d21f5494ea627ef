// Norm certificates. Every five tables are one page: player, event, games, result and signatures.
#import "theme.typ": muted, rule, tint

#let label(words) = text(7pt, fill: muted, words)
#let part(table) = block(above: 9pt, below: 3pt, sticky: true, text(10pt, weight: "bold", table.caption))

// Boxes with a label above each value. `spans` widens some, by their place. An empty one is filled in by hand.
#let boxes(table, across, spans: (:), room: 8pt) = grid(
  columns: (1fr,) * across,
  stroke: 0.4pt + rule,
  inset: (x: 5pt, y: 3pt),
  ..table.rows.enumerate().map(((place, (item, value))) => grid.cell(
    colspan: spans.at(str(place), default: 1),
    breakable: false,
    stack(spacing: 3pt, label(item), box(height: room) + value),
  )),
)

#let games(table) = grid(
  columns: table.columns.enumerate().map(((place, _)) => if place == 1 { 1fr } else { auto }),
  align: table.columns.map(column => if column.side == "right" { right } else { left }),
  stroke: (bottom: 0.4pt + rule),
  inset: (x: 6pt, y: 2.2pt),
  grid.header(..table.columns.map(column => grid.cell(fill: tint, text(8pt, weight: "bold", column.heading)))),
  ..table.rows.flatten(),
)

#let norms(data) = for (player, event, played, result, signatures) in data.tables.chunks(5) {
  page(margin: (x: 16mm, y: 13mm), footer: text(7pt, fill: muted, data.stamp), {
    set text(9pt)
    block(below: 9pt, width: 100%, stroke: (left: 3.5pt), inset: (left: 9pt, y: 2pt), {
      par(text(10.5pt, fill: muted, data.title))
      par(text(15pt, weight: "bold", player.caption))
    })
    boxes(player, 4, spans: ("0": 2, "5": 2))
    part(event)
    boxes(event, 4, spans: ("0": 2))
    part(played)
    games(played)
    part(result)
    boxes(result, 4, spans: (str(result.rows.len() - 1): 4))
    block(above: 10pt, breakable: false, {
      part(signatures)
      boxes(signatures, 5, spans: ("0": 2, "1": 2, "3": 2, "4": 2), room: 20pt)
    })
    for line in data.below { par(text(6.5pt, fill: muted, line)) }
  })
}
