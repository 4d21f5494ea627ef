// Many small tables with the same columns, which are measured once for all.
// Typst's time goes by the cell, so the rows of a card share theirs in bands, a line each.
#import "tables.typ": headed-pages, leading, least, needs, notes, sheet-for, sides, unwrapped, widths
#import "theme.typ": rule, tint

#let pad = 0.35em // above and below a band
#let largest = 0.85 // of the size of other tables
#let most-lines-kept-together = 30

// Where each column's text goes. It is tight if its widest line may not fit.
#let slots(data, needs, room, factor) = {
  let (widths, inset) = widths(data, needs, room, factor)
  data.columns.zip(needs, widths).enumerate().map(((index, (column, need, width))) => {
    let (before, after) = (widths.slice(0, index), widths.slice(index + 1)).map(part => part.sum(default: 0pt))
    (
      side: sides.at(column.side),
      shift: (left: before + inset, center: (before - after) / 2, right: -after - inset).at(column.side),
      width: width,
      inset: inset,
      is-strong: column.is_strong,
      is-tight: column.side == "left" and factor * (need.sample + 0.5pt) > width - 2 * inset,
    )
  })
}

// Where nothing wraps, the height is known and each column only has to be put in its place.
#let placed(slots, texts, height, ..look) = block(
  width: 100%,
  height: height + 2 * pad,
  inset: (top: pad),
  breakable: false,
  ..look,
  for (slot, lines) in slots.zip(texts) {
    if slot.is-tight { lines = unwrapped(lines, slot.width - 2 * slot.inset) }
    place(top + slot.side, dx: slot.shift, lines)
  },
)

#let band(slots, it) = {
  let texts = slots.zip(it.texts).map(((slot, own)) => if slot.is-strong { text(weight: "bold", own) } else { own })
  let hairline = (bottom: 0.3pt + rule)
  if it.lines > 1 { placed(slots, texts, it.lines * (1em + leading) - leading, stroke: hairline) } else {
    block(breakable: false, grid(
      columns: slots.map(slot => slot.width),
      inset: (x: slots.first().inset, y: pad),
      align: slots.map(slot => slot.side + horizon),
      stroke: hairline,
      ..texts,
    ))
  }
}

// Typst reads all of a function's arguments at each call, so `data` must not hold the `items`.
#let cards(data, items) = context {
  let needs = needs(data)
  let sheet = sheet-for(data, least(needs), false)
  let factor = calc.min(largest, sheet.factor)
  let slots = slots(data, needs, sheet.room, factor)
  let headings = data.columns.map(column => text(0.85em, weight: "bold", column.heading))
  let heads = placed(slots, headings, 0.85em, fill: tint, stroke: (bottom: 0.7pt))
  let size = factor * text.size
  let card(it) = {
    let top = block(inset: (y: pad), text(1.1em, weight: "bold", it.caption)) + if it.bands != () { heads }
    let bands = it.bands.map(each => band(slots, each))
    let is-long = it.bands.map(band => band.lines).sum(default: 0) > most-lines-kept-together
    block(above: 13pt, below: 9pt, breakable: is-long, {
      {
        set text(size)
        set block(spacing: 0pt)
        if is-long { grid(columns: 100%, grid.header(top), ..bands) } else { top + bands.join() }
      }
      if it.remark != () { v(4pt) + notes(it.remark) }
    })
  }
  show: headed-pages.with(data, sheet)
  notes(data.above, size: 10pt)
  items.map(card).join(default: box())
  notes(data.below)
}
