use ref262::syntax::{Position, Source};

#[test]
fn every_line_terminator_ends_a_line() {
    let source = Source::new("test", "a\nb\rc\r\nd\u{2028}e\u{2029}f");
    for (line, letter) in (1..).zip(["a", "b", "c", "d", "e", "f"]) {
        assert_eq!(source.position(source.text().find(letter).unwrap() as u32), Position { line, column: 1 });
        assert_eq!(source.line_text(line), letter);
    }
    assert_eq!((source.line_text(0), source.line_text(7)), ("", ""));
}

#[test]
fn columns_count_utf16_code_units() {
    let line = "aé€😀".repeat(50);
    let source = Source::new("test", format!("é\n{line}"));
    for (offset, _) in line.char_indices().chain([(line.len(), ' ')]) {
        let column = line[..offset].encode_utf16().count() as u32 + 1;
        assert_eq!(source.position(offset as u32 + 3), Position { line: 2, column });
    }
}
