//! Each `unsafe` says why it is sound.
//!
//! Clippy's lint sees only the code compiled for one target. This check reads tokens, so it sees all of it.

use super::check::{Finding, Outcome, Scope};
use crate::{tidy, workspace};
use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};

pub fn check(scope: &Scope) -> Result<Vec<Finding>> {
    let (mut count, mut bare) = (0, Vec::new());
    for krate in scope.crates()? {
        for (path, text) in tidy::sources(&workspace::root().join("crates").join(&krate.folder))? {
            let lines = unsafe_lines(&text)?;
            count += lines.len();
            let unexplained = lines.into_iter().filter(|&line| !is_explained(&text, line));
            bare.extend(unexplained.map(|line| format!("crates/{}/{}:{line}", krate.folder, path.display())));
        }
    }
    let outcome = if bare.is_empty() {
        Outcome::Pass(format!("{count} of {count}"))
    } else {
        Outcome::Fail(format!("no `// SAFETY:` comment at {}", bare.join(", ")))
    };
    Ok(vec![Finding { name: "a safety comment on each `unsafe`".into(), outcome }])
}

/// The line of each `unsafe`, counted from 1.
pub fn unsafe_lines(text: &str) -> Result<Vec<usize>> {
    fn find(tokens: TokenStream) -> Vec<usize> {
        let in_token = |token| match token {
            TokenTree::Ident(ident) if ident == "unsafe" => vec![ident.span().start().line],
            TokenTree::Group(group) => find(group.stream()),
            _ => Vec::new(),
        };
        tokens.into_iter().flat_map(in_token).collect()
    }
    text.parse().map(find).map_err(|error| anyhow!("a source file is not valid Rust: {error}"))
}

/// Whether the comment stands between this line and the end of the statement or item before it.
fn is_explained(text: &str, line: usize) -> bool {
    let above: Vec<_> = text.lines().take(line - 1).map(str::trim).collect();
    let belongs = |line: &&&str| line.starts_with("//") || !line.ends_with([';', ',', '{', '}']);
    let mut own = above.iter().rev().take_while(|line| !line.is_empty()).take_while(belongs);
    own.any(|line| line.starts_with("// SAFETY: ") || *line == "/// # Safety")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bare(text: &str) -> Vec<usize> {
        unsafe_lines(text).unwrap().into_iter().filter(|&line| !is_explained(text, line)).collect()
    }

    #[test]
    fn a_comment_covers_one_statement() {
        assert_eq!(bare("// SAFETY: a,\n// b.\nlet a =\n unsafe { f() };\nm!(unsafe { g() });"), [5]);
        assert_eq!(bare("// Surely fine.\n#[cfg(other)]\nunsafe fn f() {}"), [3]);
        assert_eq!(bare("/// # Safety\n///\n/// Not unsafe if so.\n#[inline]\nunsafe fn f() {}"), [0; 0]);
    }
}
