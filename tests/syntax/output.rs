use ref262::syntax::tree::Goal;
use ref262::syntax::{Source, TokenKind, estree, parse_script, tokens};
use serde_json::json;

#[test]
fn tokens_depend_on_the_syntactic_context() {
    use TokenKind::*;
    let source = Source::new("test", "#!a\nif (b) /c/g / 1 /* d */ >>> `e${ 'f' }g${{}}` // h");
    let tokens = tokens(&source, Goal::Script).unwrap();
    let listed: Vec<_> = tokens.iter().map(|token| (token.kind, &source.text()[token.span.range()])).collect();
    assert_eq!(
        listed,
        [
            (ReservedWord, "if"),
            (Punctuator, "("),
            (Identifier, "b"),
            (Punctuator, ")"),
            (RegularExpressionLiteral, "/c/g"),
            (Punctuator, "/"),
            (NumericLiteral, "1"),
            (Punctuator, ">>>"),
            (TemplateHead, "`e${"),
            (StringLiteral, "'f'"),
            (TemplateMiddle, "}g${"),
            (Punctuator, "{"),
            (Punctuator, "}"),
            (TemplateTail, "}`"),
        ]
    );
}

#[test]
fn tokens_of_broken_text_are_its_syntax_error() {
    let source = Source::new("test", "a b");
    assert_eq!(tokens(&source, Goal::Script).unwrap_err(), parse_script(&source).unwrap_err());
}

#[test]
fn estree_counts_code_units_and_drops_parentheses() {
    let source = Source::new("test", "'😀'; (a)?.[1]");
    let tree = serde_json::to_value(estree(&parse_script(&source).unwrap(), &source).without_locations()).unwrap();
    let literal = json!({ "type": "Literal", "start": 0, "end": 4, "value": "😀", "raw": "'😀'" });
    let member = json!({
        "type": "MemberExpression", "start": 6, "end": 14, "computed": true, "optional": true,
        "object": { "type": "Identifier", "start": 7, "end": 8, "name": "a" },
        "property": { "type": "Literal", "start": 12, "end": 13, "value": 1, "raw": "1" },
    });
    let chain = json!({ "type": "ChainExpression", "start": 6, "end": 14, "expression": member });
    let body = json!([
        { "type": "ExpressionStatement", "start": 0, "end": 5, "expression": literal, "directive": "😀" },
        { "type": "ExpressionStatement", "start": 6, "end": 14, "expression": chain },
    ]);
    assert_eq!(tree, json!({ "type": "Program", "start": 0, "end": 14, "body": body, "sourceType": "script" }));
}

#[test]
fn estree_locations_count_columns_from_zero_and_count_a_byte_order_mark() {
    let source = Source::new("test", "'😀';a\r\n\u{2028} b").after_byte_order_mark();
    let tree = serde_json::to_value(estree(&parse_script(&source).unwrap(), &source)).unwrap();
    let place = |node: &serde_json::Value| {
        let (start, end) = (&node["loc"]["start"], &node["loc"]["end"]);
        assert_eq!(node["range"], json!([node["start"], node["end"]]));
        json!([node["range"], start["line"], start["column"], end["line"], end["column"]])
    };
    assert_eq!(place(&tree), json!([[0, 12], 1, 0, 3, 2]));
    assert_eq!(place(&tree["body"][1]), json!([[6, 7], 1, 6, 1, 7]));
    assert_eq!(place(&tree["body"][2]), json!([[11, 12], 3, 1, 3, 2]));
}

#[test]
fn estree_keeps_a_lone_surrogate_where_the_serializer_can() {
    let mut agent = ref262::Agent::new();
    let text = agent.evaluate_script("text.js", r#"`"\ud800"; '\\udc00'`"#).unwrap();
    let source = Source::from_js_string("test", &agent.to_string(&text).unwrap());
    let program = parse_script(&source).unwrap();
    let json = serde_json::to_string(&estree(&program, &source).with_lone_surrogates()).unwrap();
    for part in [r#""value":"\ud800","raw":"\"\ud800\"""#, r#""directive":"\ud800""#, r#""value":"\udc00""#] {
        assert!(json.contains(part), "{part} in {json}");
    }
    let value = serde_json::to_value(estree(&program, &source)).unwrap();
    assert_eq!(value["body"][1]["expression"]["value"], "\u{FFFD}");
}
