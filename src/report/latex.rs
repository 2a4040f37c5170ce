//! LaTeX that needs no packages, so that a table can be pasted into any document.

use super::chart::{Chart, MapPlot};
use super::grid::{Column, Grid};
use super::markup::{Markup, spaced};
use super::{StatBlock, printable};
use model::map::Terrain;

/// The lines that a page of the plain `article` class holds in `\small`.
const HEIGHT: usize = 36;

/// The default fonts have no Cyrillic, and each engine has its own way to get it.
const CYRILLIC: &str = r"\ifdefined\Umathcode
  \usepackage{fontspec}\setmainfont{DejaVu Serif}[Scale=0.85]
\else
  \usepackage[T2A]{fontenc}
\fi
";

/// Editors read the first line, and people the second.
const NEEDS_UNICODE: &str = "% !TeX program = lualatex
% Some characters here need lualatex or xelatex, and a font that has them.
";

/// For the characters that pdflatex has no way to print.
const UNICODE: &str = r"\ifdefined\Umathcode
  \usepackage{fontspec}\setmainfont{DejaVu Serif}[Scale=0.85]
\else
  \errmessage{Some characters here need another engine: use lualatex or xelatex}
\fi
";

/// With the characters that fit a line.
pub struct Latex(usize);

impl Latex {
    /// For a page of the plain `article` class.
    pub const PASTED: Self = Self(68);
    /// For a document of its own, which has narrower margins.
    pub const WHOLE: Self = Self(94);
}

impl Markup for Latex {
    fn heading(&self, text: &str) -> String {
        format!("\\section*{{{}}}\n", escape(text))
    }

    fn paragraph(&self, text: &str) -> String {
        escape(text) + "\n"
    }

    fn list(&self, items: &[String]) -> String {
        let items: String = items.iter().map(|item| format!("\\item {}\n", escape(item))).collect();
        format!("\\begin{{itemize}}\n{items}\\end{{itemize}}\n")
    }

    /// Not `verbatim`, which cannot wrap, and which the code itself could end.
    fn code(&self, code: &str) -> String {
        let line = |line| format!("\\mbox{{}}{}\\par\n", escape(line).replace(' ', "\\ "));
        let lines: String = code.lines().map(line).collect();
        format!("\\begin{{flushleft}}\\small\\ttfamily\\parskip=0pt\n{lines}\\end{{flushleft}}\n")
    }

    fn table(&self, grid: Grid) -> String {
        spaced(grid.bands(self.0).into_iter().flat_map(|band| band.pages(HEIGHT)).map(|page| tabular(&page)))
    }

    fn unit(&self, unit: &StatBlock, numbers: Grid) -> String {
        let [name, aside] = [printable(&unit.name), unit.aside()].map(|it| escape(&it));
        let about =
            unit.description.as_ref().map(|it| format!("\\emph{{{}}}\\par\n", escape(&printable(it))));
        let cells = numbers.columns.iter().zip(&numbers.rows[0]).map(|(column, number)| {
            format!("\\shortstack{{\\scriptsize {}\\\\\\bfseries {number}}}", escape(&column.name))
        });
        let lines = unit.lines().into_iter().map(|(term, text)| {
            format!("\\hangindent=1em\\textbf{{{}.}} {}\\par\n", escape(&term), escape(&text))
        });
        format!(
            "\\medskip\\filbreak{{\\parskip=0.3ex\\textbf{{\\large {name}}}\\hfill{{\\small {aside}}}\\par\\nobreak\\smallskip\\hrule\\smallskip\\small\n\
             {}\\smallskip\\mbox{{}}\\hfil{}\\par\\smallskip\n{}}}\n",
            about.unwrap_or_default(),
            Vec::from_iter(cells).join("\\hfil\n"),
            String::from_iter(lines)
        )
    }

    /// Walls are black, and any other square has its sign.
    fn map(&self, chart: &Chart, plot: &MapPlot) -> String {
        let grid = plot.map.grid();
        let (width, height) = (grid.width(), grid.height());
        let size = (340 / width).min(480 / height).clamp(1, 14);
        let squares = grid.squares().filter_map(|square| {
            let content = match (grid.terrain(square), grid.sign(square)) {
                (Terrain::Wall, _) => r"\rule{\unitlength}{\unitlength}".into(),
                (_, '.') => return None,
                (_, sign) => format!(r"\makebox(1,1){{{}}}", escape(&sign.to_string())),
            };
            Some(format!("\\put({},{}){{{content}}}%\n", square.x, height - 1 - usize::from(square.y)))
        });
        let key = plot.key().into_iter().map(|it| escape(&it.replace("# ", "Black: ")));
        format!(
            "\\begin{{center}}\\begin{{minipage}}{{\\linewidth}}\\centering\\small\\textbf{{{}}} ({})\\par\\smallskip\n\
             {{\\unitlength={size}pt\\ttfamily\\{}\\linethickness{{0.1pt}}\\begin{{picture}}({width},{height})\n\
             \\multiput(0,0)(1,0){{{}}}{{\\line(0,1){{{height}}}}}\\multiput(0,0)(0,1){{{}}}{{\\line(1,0){{{width}}}}}%\n\
             {}\\end{{picture}}}}\\par\\smallskip{{\\footnotesize {}.\\par}}\n\\end{{minipage}}\\end{{center}}\n",
            escape(&chart.title),
            escape(&chart.subtitle),
            if size < 9 { "tiny" } else { "footnotesize" },
            width + 1,
            height + 1,
            String::from_iter(squares),
            Vec::from_iter(key).join("; ")
        )
    }

    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String {
        let title = format!("\\begin{{center}}\\LARGE {}\\end{{center}}\n", escape(title));
        let body = spaced([title, self.paragraph(finding), blocks.to_owned()]);
        let (needs, fonts) = match body.contains(needs_unicode) {
            true => (NEEDS_UNICODE, UNICODE),
            false if body.contains(is_cyrillic) => ("", CYRILLIC),
            false => ("", ""),
        };
        format!(
            "{needs}\\documentclass{{article}}\n{fonts}\\parindent=0pt \\parskip=1ex \\sloppy \\raggedbottom\n\
             \\textwidth=17cm \\oddsidemargin=-5mm \\textheight=23cm \\topmargin=-15mm\n\
             \\begin{{document}}\n\n{body}\n\\end{{document}}\n"
        )
    }
}

/// A box rather than a float: it stays where it is pasted, and there may be any number of them.
fn tabular(grid: &Grid) -> String {
    let mut lines = vec![
        r"\begin{center}\begin{minipage}{\linewidth}\centering\small\setlength{\tabcolsep}{4pt}".to_owned(),
    ];
    if !grid.caption.is_empty() {
        lines.push(format!(r"\textbf{{{}}}\par\smallskip", escape(&grid.caption)));
    }
    lines.push(format!(r"\begin{{tabular}}{{{}}}\hline", grid.columns.iter().map(align).collect::<String>()));
    if let Some(across) = &grid.across {
        let count = grid.columns.len();
        lines.push(format!(
            r" & \multicolumn{{{}}}{{c}}{{{}}} \\ \cline{{2-{count}}}",
            count - 1,
            escape(across)
        ));
    }
    let header = grid.columns.iter().map(|column| format!(r"\textbf{{{}}}", cell(column, &column.name, 'b')));
    lines.push(header.collect::<Vec<_>>().join(" & ") + r" \\ \hline");
    for row in &grid.rows {
        let cells = grid.columns.iter().zip(row).map(|(column, text)| cell(column, text, 't'));
        lines.push(cells.collect::<Vec<_>>().join(" & ") + r" \\");
    }
    lines.push(r"\hline\end{tabular}".to_owned());
    if let Some(note) = &grid.note {
        lines.push(format!(r"\par\smallskip{{\footnotesize {}\par}}", escape(note)));
    }
    let table = lines.join("\n") + "\n\\end{minipage}\\end{center}\n";
    // A table may be pasted without the document's preamble.
    let needs = match table.contains(needs_unicode) {
        true => "% This table needs lualatex or xelatex, and a font that has its characters.\n",
        false if table.contains(is_cyrillic) => {
            "% With pdflatex, this table needs \\usepackage[T2A]{fontenc}.\n"
        }
        false => "",
    };
    format!("{needs}{table}")
}

fn align(column: &Column) -> char {
    if column.figures { 'r' } else { 'l' }
}

/// `edge` says which of a wrapped cell's lines is level with its neighbours: the top or the bottom one.
fn cell(column: &Column, text: &str, edge: char) -> String {
    let lines: Vec<String> = column.lines(text).iter().map(|line| escape(line)).collect();
    match lines.as_slice() {
        [line] => line.clone(),
        _ => format!(
            r"\begin{{tabular}}[{edge}]{{@{{}}{}@{{}}}}{}\end{{tabular}}",
            align(column),
            lines.join(r"\\")
        ),
    }
}

fn escape(text: &str) -> String {
    // A word in Greek must not be set half as mathematics.
    let is_plain = |c: char| !needs_unicode(c) || symbol(c).or(greek(c)).is_some();
    let (mut escaped, as_mathematics) = (String::new(), text.chars().all(is_plain));
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        let opens_word = at == 0 || text[..at].ends_with([' ', '(']);
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // After `\\` or `\item` these would be read as arguments, and a backtick joins "!" or "?".
            '[' | ']' | '*' | '`' => escaped.extend(['{', c, '}']),
            '-' if after.starts_with('-') => escaped.push_str("-{}"),
            '-' if opens_word && after.starts_with(|c: char| c.is_ascii_digit()) => escaped.push_str("$-$"),
            _ => match (symbol(c), outside_default_font(c)) {
                (Some(symbol), _) => escaped.push_str(symbol),
                (_, Some(command)) => escaped += &format!(r"{{\fontencoding{{T1}}\selectfont\{command}}}"),
                _ => match greek(c).filter(|_| as_mathematics) {
                    Some(letter) => escaped += &format!("{{${letter}$}}"),
                    None => escaped.push(c),
                },
            },
        }
    }
    escaped
}

fn symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r"\texttt{\char34}",
        '±' => r"$\pm$",
        '†' => r"$^\dagger$",
        '×' => r"$\times$",
        '·' => r"$\cdot$",
        '−' => "$-$",
        '≤' => r"$\le$",
        '≥' => r"$\ge$",
        '≈' => r"$\approx$",
        '→' => r"$\to$",
        '\u{fffd}' => "?",
        _ => return None,
    })
}

/// A Greek letter as mathematics has it, which needs no font of its own.
fn greek(c: char) -> Option<&'static str> {
    const LETTERS: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρςστυφχψω\u{2126}\u{b5}";
    const COMMANDS: &str = r"\mathrm{A} \mathrm{B} \Gamma \Delta \mathrm{E} \mathrm{Z} \mathrm{H} \Theta \mathrm{I}
        \mathrm{K} \Lambda \mathrm{M} \mathrm{N} \Xi \mathrm{O} \Pi \mathrm{P} \Sigma \mathrm{T} \Upsilon \Phi
        \mathrm{X} \Psi \Omega \alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu
        \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega \Omega \mu";
    COMMANDS.split_whitespace().nth(LETTERS.chars().position(|known| known == c)?)
}

fn needs_unicode(c: char) -> bool {
    !is_latin(c) && !is_cyrillic(c)
}

fn is_cyrillic(c: char) -> bool {
    ('\u{400}'..='\u{45f}').contains(&c)
}

/// Whether pdflatex prints a character as it stands. It lacks a few letters of the Latin ranges.
fn is_latin(c: char) -> bool {
    c <= '\u{17e}' && !"ĦħĸĿŀŉŦŧ".contains(c) || "ȘșȚț–—‘’“”…•€™".contains(c)
}

/// Latin characters that the default font encoding lacks or spoils, though every LaTeX has them in T1.
fn outside_default_font(c: char) -> Option<&'static str> {
    const CHARACTERS: &str = "ąĄęĘįĮųŲðÐþÞđĐŋŊłŁ«»„";
    const COMMANDS: &str = "k{a} k{A} k{e} k{E} k{i} k{I} k{u} k{U} dh DH th TH dj DJ ng NG l L \
                            guillemotleft guillemotright quotedblbase";
    COMMANDS.split(' ').nth(CHARACTERS.chars().position(|known| known == c)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_printed_by_any_engine_or_the_file_says_which_it_needs() {
        assert_eq!(escape("Squad Ω, αω Α"), r"Squad {$\Omega$}, {$\alpha$}{$\omega$} {$\mathrm{A}$}");
        assert!(!Latex::WHOLE.wrap("Ω Élite", "", "").contains("lualatex"));
        for name in ["決闘", "Φρουρός", "Chiến"] {
            let document = Latex::WHOLE.wrap(name, "", "");
            assert!(
                document.starts_with("% !TeX program = lualatex") && document.contains(name),
                "{document}"
            );
        }
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(escape("R&D_50% #x$ é"), r"R\&D\_50\% \#x\$ é");
        assert_eq!(escape(r"\input{x}"), r"\textbackslash{}input\{x\}");
        assert_eq!(escape("[a] --set -3 ± 1"), r"{[}a{]} -{}-set $-$3 $\pm$ 1");
        assert_eq!(escape("„"), r"{\fontencoding{T1}\selectfont\quotedblbase}");
    }
}
