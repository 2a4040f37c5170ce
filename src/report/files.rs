//! A report as the files of its folder.

use super::names::Names;
use super::{Chart, Report, StatBlock, Style, file_name, html, workbook};
use engine::parallel;

impl Report {
    /// Each file's name and bytes. Names are made safe, and numbered where they would clash.
    pub fn files(&self, style: &Style, xlsx: bool) -> Result<Vec<(String, Vec<u8>)>, String> {
        let charts: Vec<&Chart> = self.charts().collect();
        let (svgs, pngs): (Vec<_>, Vec<_>) =
            parallel::map(&charts, |chart| (chart.svg(), chart.png())).into_iter().unzip();
        let page = html::shell(&self.title, &html::article(self, style, &svgs, &self.warnings));

        let (mut files, mut names) = (Vec::new(), Names::default());
        let mut add = |stem: &str, ending, bytes| files.push((names.claim(&file_name(stem), ending), bytes));
        add(html::FILE, "", page.into_bytes());
        if xlsx {
            add("results", ".xlsx", workbook(&self.sheets)?);
        }
        for sheet in &self.sheets {
            add(&sheet.name, ".csv", sheet.csv().into_bytes());
        }
        for ((chart, svg), png) in charts.iter().zip(svgs).zip(pngs) {
            add(&chart.name, ".svg", svg.into_bytes());
            add(&chart.name, ".png", png);
        }
        for (card, png) in self.cards().zip(parallel::map(Vec::from_iter(self.cards()), StatBlock::card_png))
        {
            add(&format!("card-{}", card.id), ".svg", card.card_svg().into_bytes());
            add(&format!("card-{}", card.id), ".png", png);
        }
        for (name, text) in &self.attachments {
            add(name, "", text.clone().into_bytes());
        }
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    #[test]
    fn every_part_gets_a_file_of_its_own_and_the_same_bytes_each_time() {
        let mut report = samples::report();
        report.sheets.push(report.sheets[0].clone());
        let files = report.files(&Style::default(), true).unwrap();
        let names: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).collect();
        assert_eq!(
            names.join(" "),
            "report.html results.xlsx summary.csv summary-2.csv outcomes.svg outcomes.png result.json"
        );
        assert!(files == report.files(&Style::default(), true).unwrap());
    }
}
