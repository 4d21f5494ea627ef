// Tables that run over pages, under a heading that each page repeats.
#import "theme.typ": muted, rule, stripe, tint

#let margin = 14mm
#let leading = 0.3em
#let gap = 0.4em // on each side of a cell
// Above and below a cell. The later ones are tried if that keeps a printout to one sheet.
#let pads = (table: (0.33em, 0.25em, 0.17em), form: (0.65em, 0.55em))
#let most-rows-on-a-sheet = 70
#let sides = (left: left, center: center, right: right)

// How wide each column would like to be, and how wide it has to be, at full size.
#let needs(it) = it.columns.map(column => {
  let head = measure(text(0.85em, weight: "bold", column.heading)).width
  let body = measure(text(weight: if column.is_strong { "bold" } else { "regular" }, column.sample)).width
  let blank = if not column.is_blank { 0pt } else if column.grows { 90pt } else { 46pt }
  let most = calc.max(head, body, blank)
  let unbroken = if column.is_list { 330pt } else { 135pt }
  let least = if column.side == "left" { calc.max(head, calc.min(most, unbroken)) } else { most }
  let around = 2 * gap.to-absolute() + 1pt
  (least: least + around, most: calc.max(least, calc.min(most, 260pt)) + around, sample: body)
})

#let least(needs) = needs.map(it => it.least).sum(default: 1pt)

// What is left over goes to the columns that would wrap, then between all, and then to the names.
#let widths(it, needs, room, factor) = {
  let spare = room - factor * least(needs)
  let wanted = needs.map(it => calc.max(0pt, it.most - it.least) * factor)
  let all = wanted.sum(default: 0pt)
  let share = if all > spare and all > 0pt { spare / all } else { 1 }
  let growing = it.columns.filter(column => column.grows).len()
  let each = (spare - all * share) / calc.max(1, needs.len())
  let air = if growing > 0 { calc.min(each, 14pt) } else { each }
  let rest = (each - air) * needs.len() / calc.max(1, growing)
  let all = it.columns.zip(needs, wanted).map(((column, need, more)) => {
    need.least * factor + more * share + air + if column.grows { rest } else { 0pt }
  })
  (all, factor * gap.to-absolute() + calc.min(air, 14pt) / 2)
}

// The lines of several rows must never wrap, or they would part from their neighbours.
#let unwrapped(lines, room) = context {
  let width = measure(lines).width + 1pt
  if width <= room { lines } else {
    scale(x: room / width * 100%, reflow: true, box(width: width, lines))
  }
}

// With a `key` below them, the last two rows move to the next page rather than leave it alone there.
// A cell that may not break spans them all, in a further column that has no width.
#let with-key(rows, key, count) = {
  let tie(span) = grid.cell(rowspan: span, inset: 0pt, stroke: none, breakable: false, none)
  let first-kept = calc.max(0, rows.len() - 2)
  for (place, row) in rows.enumerate() {
    row
    if place < first-kept { (none,) } else if place == first-kept { (tie(rows.len() - place + 1),) }
  }
  (grid.cell(colspan: count, align: left, stroke: none, inset: (x: 0pt, top: 6pt, bottom: 0pt), key),)
}

#let one(it, needs, room, factor, pad, key: none) = {
  let (widths, inset) = widths(it, needs, room, factor)
  let count = it.columns.len()
  let cell(value, column, width) = {
    if column.side == "left" and "\n" in value {
      unwrapped(value, width - 2 * inset)
    } else if value.len() > 500 {
      grid.cell(breakable: true, value) // it may be longer than a page
    } else if column.is_strong { text(weight: "bold", value) } else { value }
  }
  let rows = it.rows.map(row => row.zip(it.columns, widths).map(each => cell(..each)))
  let caption = text(1.1em, weight: "bold", it.caption)
  // A sheet that is written on stays white, and has darker lines.
  let is-blank = it.columns.any(column => column.is_blank)
  let first-row = if it.caption == "" { 1 } else { 2 }
  let is-odd-row(row) = 0 < row and row < rows.len() and calc.odd(row)
  let hairline = 0.3pt + if is-blank { black } else { rule }
  let lines(column) = (bottom: hairline, x: if column.is_blank { hairline })
  set text(size: factor * 1em)
  set par(leading: leading)
  set grid.cell(breakable: false)
  if count == 0 { caption } else {
    grid(
      columns: widths + if key != none { (0pt,) },
      inset: (x: inset, y: pad),
      align: it.columns.map(column => sides.at(column.side) + horizon),
      stroke: it.columns.map(lines) + (none,),
      fill: (x, y) => if not is-blank and is-odd-row(y - first-row) { stripe },
      grid.header(
        ..if it.caption != "" {
          (grid.cell(colspan: count + int(key != none), align: left, stroke: none, inset: (x: 0pt), caption),)
        },
        ..it.columns.map(column => grid.cell(
          fill: tint,
          stroke: (bottom: 0.7pt, x: none),
          inset: (y: 0.35em),
          text(0.85em, weight: "bold", column.heading),
        )),
      ),
      ..if key == none { rows.flatten() } else { with-key(rows, key, count) },
    )
  }
}

#let notes(lines, size: 8pt) = for line in lines { par(text(size, line)) }

#let heading(data) = block(width: 100%, stroke: (left: 3.5pt), inset: (left: 9pt, top: 1pt, bottom: 4pt), {
  par(text(10.5pt, fill: muted, data.event))
  par(text(if data.title.len() > 55 { 12pt } else { 17pt }, weight: "bold", data.title))
})

#let contents(data, all, room, height, factor, pad) = {
  notes(data.above, size: 10pt)
  let last = data.tables.at(-1, default: (rows: (), remark: ()))
  let key = notes(last.remark + data.below)
  let keeps-key = (
    last.rows != ()
      and last.columns != ()
      and key != none
      and measure(key, width: room).height < height / 3
      and last.rows.slice(calc.max(0, last.rows.len() - 2)).flatten().all(it => it.len() <= 500)
  )
  for (place, (it, needs)) in data.tables.zip(all).enumerate() {
    block(above: 13pt, below: 9pt, {
      if keeps-key and place + 1 == data.tables.len() {
        one(it, needs, room, factor, pad, key: key)
      } else {
        one(it, needs, room, factor, pad)
        notes(it.remark)
      }
    })
  }
  if not keeps-key { notes(data.below) }
  if data.tables == () { box() }
}

// The sheet is turned if the widest table needs that, and the type shrinks by `factor` if it must.
#let sheet-for(data, widest, has-list) = {
  let (short, long) = (page.width - 2 * margin, page.height - 2 * margin)
  let flipped = widest * (if has-list { 1 } else { 0.8 }) > short
  let room = if flipped { long } else { short }
  let (top, bottom) = (12mm + measure(heading(data), width: room).height + 7pt, 17mm)
  (
    flipped: flipped,
    margin: (x: margin, top: top, bottom: bottom),
    room: room,
    height: (if flipped { page.width } else { page.height }) - top - bottom,
    factor: calc.min(1, room / widest),
  )
}

#let headed-pages(data, sheet, body) = {
  set page(
    flipped: sheet.flipped,
    margin: sheet.margin,
    header: heading(data),
    header-ascent: 7pt,
    footer: text(8pt, fill: muted, {
      data.stamp
      h(1fr)
      context counter(page).display("1 / 1", both: true)
    }),
    footer-descent: 8pt,
  )
  body
}

#let tables(data) = context {
  let all = data.tables.map(needs)
  let has-list = data.tables.any(it => it.columns.any(column => column.is_list))
  let sheet = sheet-for(data, calc.max(1pt, ..all.map(least)), has-list)
  let (room, height, factor, ..) = sheet
  let padded = contents.with(data, all, room, height, factor)
  let choices = pads.at(data.layout)
  let is-short = data.tables.map(it => it.rows.len()).sum(default: 0) <= most-rows-on-a-sheet
  let fitting = if is-short { choices.find(pad => measure(padded(pad), width: room).height <= height) }
  headed-pages(data, sheet, padded(if fitting == none { choices.first() } else { fitting }))
}
