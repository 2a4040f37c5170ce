//! Bytes to text, however an editor or a spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use model::{Diagnostic, Diagnostics, Place, Result};

/// The text of a file, with `\n` for every line end.
pub fn decode(name: &str, bytes: &[u8], warnings: &mut Diagnostics) -> Result<String> {
    let place = Place::named(name);
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // Old programs end a file with Ctrl-Z, or pad it.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains(|c| matches!(c, '\0'..='\u{6}')) {
        let help = "save it as plain text in UTF-8; a spreadsheet may also be .xlsx or .ods";
        return Err(Diagnostic::error(&place, "this is not a text file", help).into());
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if damaged {
        let line = text.chars().take_while(|c| *c != '\u{fffd}').filter(|c| *c == '\n').count() + 1;
        let message = format!("this file is in {}, but line {line} is not", encoding.name());
        return Err(Diagnostic::error(&place, message, "retype that line, and save the file as UTF-8").into());
    }
    if mark == 0 && encoding != UTF_8 {
        let message = format!("this file is not in UTF-8, and was read as {}", encoding.name());
        warnings.warning(&place, message, "if a name looks wrong, save the file as UTF-8");
    }
    Ok(text)
}

/// Replaces characters that look like plain ones, and drops invisible ones.
pub fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let plain = text.chars().filter_map(|c| match c {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        // The full-width letters and digits of an East Asian keyboard.
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => char::from_u32(u32::from(c) - 0xfee0),
        c => Some(c),
    });
    plain.collect()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // chardetng does not know UTF-16, which has a zero beside every digit, comma and space.
    let pairs = bytes.chunks_exact(2);
    let zeros = |side: usize| pairs.clone().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count();
    let (first, second) = (zeros(0), zeros(1));
    if first.max(second) > (bytes.len() / 16).max(1) {
        return if first > second { UTF_16BE } else { UTF_16LE };
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::WINDOWS_1252;

    fn read(bytes: &[u8]) -> (String, String) {
        let mut warnings = Diagnostics::default();
        let text = decode("file", bytes, &mut warnings).unwrap_or_else(|diagnostics| diagnostics.to_string());
        (text, warnings.to_string())
    }

    #[test]
    fn reads_what_notepad_saves() {
        const TEXT: &str = "name = \"Élite – 1\"\nseed = 2\n";
        for typed in [TEXT.into(), TEXT.replace('\n', "\r\n"), TEXT.replace('\n', "\r")] {
            let marked = format!("\u{feff}{typed}");
            for text in [&typed, &marked] {
                assert_eq!(read(text.as_bytes()), (TEXT.into(), String::new()));
                for order in [u16::to_le_bytes, u16::to_be_bytes] {
                    let (read, warning) = read(&text.encode_utf16().flat_map(order).collect::<Vec<_>>());
                    assert_eq!((read.as_str(), warning.contains("UTF-16")), (TEXT, text == &typed));
                }
            }
            let (text, warning) = read(&WINDOWS_1252.encode(&typed).0);
            assert!(text == TEXT && warning.contains("read as windows-1252"), "{text}{warning}");
        }
    }

    #[test]
    fn guesses_another_alphabet() {
        let (text, warning) = read(&encoding_rs::WINDOWS_1251.encode("Name\nГвардеец авангарда\nЧасовой").0);
        assert!(text.ends_with("Часовой") && warning.contains("windows-1251"), "{text}{warning}");
    }

    #[test]
    fn refuses_what_is_not_text() {
        assert!(read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01\x02").0.contains("not a text file"));
        assert!(read(b"\xef\xbb\xbfa\nb\xe9\n").0.contains("line 2"));
    }
}
