//! OpenDocument workbooks. calamine would spell every repeated row out, gigabytes of them if a
//! file says so, and does not tell of merged cells.

use super::cell::{Cell, Flaw};
use super::grid::{Block, Load, Sheet, check_sheet_count, damaged};
use model::Result;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use std::collections::BTreeSet;
use std::io::BufRead;

pub fn read(name: &str, content: impl BufRead, load: &mut Load) -> Result<Vec<Sheet>> {
    let mut xml = Xml { name, reader: Reader::from_reader(content), buffer: Vec::new() };
    xml.reader.config_mut().expand_empty_elements = true;
    let mut sheets = Vec::new();
    let (mut style, mut hidden_styles) = (None, BTreeSet::new());
    loop {
        let tag = match xml.next()? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take());
            }
            "table:table" => {
                check_sheet_count(name, sheets.len() + 1)?;
                let mut sheet = Sheet::new(name, attribute(&tag, "table:name").as_deref());
                sheet.hidden =
                    attribute(&tag, "table:style-name").is_some_and(|s| hidden_styles.contains(&s));
                xml.table(&mut sheet, load)?;
                sheets.push(sheet);
            }
            _ => {}
        }
    }
}

struct Xml<'a, R> {
    name: &'a str,
    reader: Reader<R>,
    buffer: Vec<u8>,
}

impl<R: BufRead> Xml<'_, R> {
    fn next(&mut self) -> Result<Event<'static>> {
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer);
        event.map(Event::into_owned).map_err(|error| damaged(self.name, error))
    }

    fn table(&mut self, sheet: &mut Sheet, load: &mut Load) -> Result<()> {
        let (mut block, mut merges) = (Block { row: 0, column: 0, rows: 0, columns: 0 }, Vec::new());
        loop {
            match self.next()? {
                Event::Start(tag) if tag.name().as_ref() == "table:table-row" => {
                    block.row = block.row.saturating_add(block.rows);
                    (block.column, block.rows) = (0, self.count(&tag, "table:number-rows-repeated")?);
                }
                Event::Start(tag) if tag.name().as_ref().ends_with("table-cell") => {
                    block.columns = self.count(&tag, "table:number-columns-repeated")?;
                    let mut cell = cell(&tag, &self.text()?);
                    if attribute(&tag, "table:formula").is_some() {
                        load.note_formula(&mut cell);
                    }
                    sheet.fill(block, &cell, load)?;
                    let rows = self.count(&tag, "table:number-rows-spanned")?;
                    let columns = self.count(&tag, "table:number-columns-spanned")?;
                    merges.extend((rows > 1 || columns > 1).then_some(Block { rows, columns, ..block }));
                    block.column = block.column.saturating_add(block.columns);
                }
                Event::End(tag) if tag.name().as_ref() == "table:table" => break,
                Event::Eof => return Err(damaged(self.name, "it ends inside a sheet")),
                _ => {}
            }
        }
        merges.into_iter().try_for_each(|block| sheet.merge(block, load))
    }

    /// The paragraphs of the cell that has just begun, without the comments and drawings on it.
    fn text(&mut self) -> Result<String> {
        let (mut text, mut depth) = (String::new(), 0_usize);
        let mut is_paragraph = false;
        loop {
            match self.next()? {
                Event::Start(tag) => {
                    let name = tag.name();
                    if depth == 0 {
                        is_paragraph = name.as_ref() == "text:p";
                    }
                    depth += 1;
                    match name.as_ref() {
                        "text:p" | "text:line-break" if is_paragraph => text.push('\n'),
                        "text:s" | "text:tab" if is_paragraph => text.push(' '),
                        _ => {}
                    }
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(_) => depth -= 1,
                Event::Eof => return Err(damaged(self.name, "it ends inside a cell")),
                _ if depth == 0 || !is_paragraph => {}
                Event::Text(part) => text.push_str(&part.xml10_content()),
                Event::CData(part) => text.push_str(&part.xml10_content()),
                Event::GeneralRef(entity) => {
                    text.extend(entity.resolve_char_ref().ok().flatten());
                    text.extend(resolve_xml_entity(entity.as_ref()));
                }
                _ => {}
            }
        }
    }

    fn count(&self, tag: &BytesStart, name: &str) -> Result<usize> {
        let count = attribute(tag, name).map_or(Some(1), |count| count.parse().ok());
        count.filter(|count| *count > 0).ok_or_else(|| damaged(self.name, format!("{name} is not a count")))
    }
}

fn cell(tag: &BytesStart, shown: &str) -> Cell {
    let get = |name| attribute(tag, name);
    let values = ["office:value", "office:boolean-value", "office:string-value", "office:date-value"];
    // A formula whose result is the empty text has an empty paragraph.
    let is_blank = shown.is_empty() && values.into_iter().all(|name| get(name).is_none());
    match get("calcext:value-type").or_else(|| get("office:value-type")).as_deref() {
        _ if is_blank && get("table:formula").is_some() => Cell::flawed(Flaw::Formula, ""),
        // Excel stores an error as the number 0, and only shows it.
        _ if Cell::text(shown).flaw.is_some() => Cell::text(shown),
        Some("error") => Cell::flawed(Flaw::Error, shown),
        Some("date" | "time") => Cell::flawed(Flaw::Date, shown),
        Some("boolean") => Cell::text(get("office:boolean-value").as_deref().unwrap_or(shown)),
        Some("float" | "percentage" | "currency") => {
            get("office:value").and_then(|value| value.parse().ok()).map_or(Cell::text(shown), Cell::number)
        }
        _ => {
            Cell::text(get("office:string-value").as_deref().filter(|text| !text.is_empty()).unwrap_or(shown))
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    attribute.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
}
