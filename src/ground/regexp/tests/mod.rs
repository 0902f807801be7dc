mod matching;
mod oracle;
mod syntax;
