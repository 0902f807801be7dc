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
    let tree = serde_json::to_value(estree(&parse_script(&source).unwrap(), &source)).unwrap();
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
