//! Reads a crate's C interface from its source: constants, structs and `extern "C"` functions whose names start with
//! `fastk1_`, and the `export!` and `handle!` macros of `crates/c`.

use anyhow::{Context, Result, bail, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::{fs, path::Path};

pub struct Item {
    pub name: String,
    pub doc: Vec<String>,
    pub shape: Shape,
}

pub enum Shape {
    /// The start of a file, with its `//!` text.
    Module,
    Constant(String),
    /// Each field's doc, name and Rust type, if C may see them.
    Struct(Option<Vec<(Vec<String>, String, String)>>),
    /// An `extern "C"` function, with Rust's types.
    Plain {
        parameters: Vec<(String, String)>,
        returns: Option<String>,
    },
    /// An opaque type, which `<name>_free` frees.
    Handle,
    Export(Export),
}

pub struct Export {
    pub inputs: Vec<Value>,
    pub outputs: Vec<Value>,
}

pub struct Value {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A pointer and a length as an input, and a buffer as an output. So is `Text`.
    Bytes,
    Text,
    /// An output of this many bytes.
    Array(usize),
    /// An output that is true or false.
    Flag,
    /// An unsigned integer of this many bits.
    Number(u32),
    /// An input list of such integers.
    Numbers(u32),
    /// With its type's C name.
    Handle(String),
}

/// The items of a library's root and of its modules, in order.
pub fn read(root: &Path) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    read_file(root, root.parent().context("the library has no folder")?, &mut items)?;
    Ok(items)
}

fn read_file(path: &Path, folder: &Path, items: &mut Vec<Item>) -> Result<()> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let doc = text.lines().map_while(|line| line.strip_prefix("//!"));
    let doc = doc.map(|line| line.strip_prefix(' ').unwrap_or(line).into()).collect();
    items.push(Item { name: String::new(), doc, shape: Shape::Module });
    for module in read_source(&text, items).with_context(|| format!("in {}", path.display()))? {
        let (file, folder) = (folder.join(format!("{module}.rs")), folder.join(module));
        read_file(&if file.exists() { file } else { folder.join("mod.rs") }, &folder, items)?;
    }
    Ok(())
}

/// Appends a file's items, and returns the modules that it declares.
pub fn read_source(text: &str, items: &mut Vec<Item>) -> Result<Vec<String>> {
    let Ok(tokens) = text.parse() else { bail!("it is not valid Rust") };
    let (mut modules, mut handles) = (Vec::new(), Vec::new());
    for Piece { doc, attributes, tokens } in split(tokens, ';') {
        let words = Vec::from_iter(tokens.iter().map(TokenTree::to_string));
        let words = Vec::from_iter(words.iter().map(String::as_str));
        let has = |attribute: &str| attributes.iter().any(|other| other == attribute);
        let (name, shape) = match words[..] {
            [.., "mod", name] => {
                modules.push(name.into());
                continue;
            }
            ["pub", "const", name, ":", _, "=", ..] if name.starts_with("FASTK1_") => {
                (name.into(), Shape::Constant(compact(&tokens[6..]).replace('_', "")))
            }
            ["pub", "struct", name, ..] if name.starts_with("fastk1_") => {
                (name.into(), Shape::Struct(has("repr(C)").then(|| fields(&tokens[tokens.len() - 1]))))
            }
            _ if has("unsafe(no_mangle)") => {
                let (name, parameters, returns) = signature(&tokens)?;
                (name, Shape::Plain { parameters, returns })
            }
            ["handle", "!", _] => {
                let [kind, free] = &split(inside(&tokens[2]), ',')[..] else {
                    bail!("`handle!` takes two names")
                };
                let free = compact(&free.tokens);
                let name = free.strip_suffix("_free").with_context(|| format!("{free} must end in _free"))?;
                handles.push((compact(&kind.tokens), name.to_owned()));
                items.push(Item { name: name.into(), doc: kind.doc.clone(), shape: Shape::Handle });
                continue;
            }
            ["export", "!", _] => {
                for function in split(inside(&tokens[2]), ';') {
                    items.push(export(function, &handles)?);
                }
                continue;
            }
            _ => continue,
        };
        items.push(Item { name, doc, shape });
    }
    Ok(modules)
}

/// `handles` has the Rust and C names of those that the file has declared so far.
fn export(Piece { doc, attributes, tokens }: Piece, handles: &[(String, String)]) -> Result<Item> {
    let (name, parameters, returns) = signature(&tokens)?;
    let handle = |kind: Option<&str>| {
        handles.iter().find(|(rust, _)| Some(rust.as_str()) == kind).map(|(_, c)| Kind::Handle(c.clone()))
    };
    let input = |(name, kind): (String, String)| {
        let kind = match kind.as_str() {
            "u32" => Kind::Number(32),
            "u64" => Kind::Number(64),
            "&[u32]" => Kind::Numbers(32),
            "&[u64]" => Kind::Numbers(64),
            "&str" => Kind::Text,
            other if other.starts_with('&') && !other.starts_with("&[") => {
                handle(Some(&other[1..])).with_context(|| format!("{other} is not a handle of this file"))?
            }
            _ => Kind::Bytes,
        };
        Ok(Value { name, kind })
    };
    let output = |(name, kind): (&str, &str)| {
        let length = between(kind, "[u8;", "]").or(between(kind, "SecretBytes<", ">"));
        let kind = match (kind, length) {
            (_, Some(length)) => Kind::Array(length.parse()?),
            ("bool", _) => Kind::Flag,
            ("u32", _) => Kind::Number(32),
            ("u64", _) => Kind::Number(64),
            ("Vec<u8>", _) => Kind::Bytes,
            ("String" | "SecretText", _) => Kind::Text,
            _ => handle(between(kind, "Box<", ">")).with_context(|| format!("{kind} is not an output"))?,
        };
        Ok(Value { name: name.into(), kind })
    };
    let names = attributes.iter().find_map(|attribute| between(attribute, "outputs(", ")")).unwrap_or("");
    let kinds = returns.as_deref().and_then(|returns| between(returns, "Result<", ">")).unwrap_or("");
    let [names, kinds] = [names, between(kinds, "(", ")").unwrap_or(kinds)]
        .map(|list| Vec::from_iter(list.split_terminator(',')));
    ensure!(names.len() == kinds.len(), "{name} does not name each of its outputs");
    let inputs = parameters.into_iter().map(input).collect::<Result<_>>().context(name.clone())?;
    let outputs = names.into_iter().zip(kinds).map(output).collect::<Result<_>>().context(name.clone())?;
    Ok(Item { name, doc, shape: Shape::Export(Export { inputs, outputs }) })
}

/// A function's name, its parameters' names and types, and the type that it returns.
type Signature = (String, Vec<(String, String)>, Option<String>);

fn signature(tokens: &[TokenTree]) -> Result<Signature> {
    let start =
        tokens.iter().position(|token| token.to_string() == "fn").context("only functions are exported")?;
    let [name, parameters, returns @ .., _body] = &tokens[start + 1..] else {
        bail!("a function is cut short")
    };
    let parameters = fields(parameters).into_iter().map(|(_, name, kind)| (name, kind)).collect();
    Ok((name.to_string(), parameters, compact(returns).strip_prefix("->").map(String::from)))
}

/// The docs, names and types in a list of fields or parameters.
fn fields(group: &TokenTree) -> Vec<(Vec<String>, String, String)> {
    let field = |Piece { doc, tokens, .. }: Piece| {
        let colon = tokens.iter().position(|token| token.to_string() == ":")?;
        Some((doc, tokens[colon - 1].to_string(), compact(&tokens[colon + 1..])))
    };
    split(inside(group), ',').into_iter().filter_map(field).collect()
}

/// An item, a field or a parameter.
#[derive(Default)]
struct Piece {
    doc: Vec<String>,
    attributes: Vec<String>,
    tokens: Vec<TokenTree>,
}

/// Cuts at a separator, and after braces.
fn split(stream: TokenStream, separator: char) -> Vec<Piece> {
    let (mut pieces, mut piece, mut tokens) = (Vec::new(), Piece::default(), stream.into_iter());
    while let Some(token) = tokens.next() {
        match &token {
            TokenTree::Punct(mark) if mark.as_char() == '#' => match tokens.next() {
                Some(TokenTree::Group(group)) => match mark.span().source_text() {
                    Some(line) if line.starts_with("///") => {
                        piece.doc.push(line.get(4..).unwrap_or("").into())
                    }
                    _ => piece.attributes.push(compact(&Vec::from_iter(group.stream()))),
                },
                _ => drop(tokens.next()),
            },
            TokenTree::Punct(mark) if mark.as_char() == separator => pieces.push(std::mem::take(&mut piece)),
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                piece.tokens.push(token);
                pieces.push(std::mem::take(&mut piece));
            }
            _ => piece.tokens.push(token),
        }
    }
    pieces.extend((!piece.tokens.is_empty()).then_some(piece));
    pieces
}

fn inside(token: &TokenTree) -> TokenStream {
    if let TokenTree::Group(group) = token { group.stream() } else { TokenStream::new() }
}

fn compact(tokens: &[TokenTree]) -> String {
    String::from_iter(tokens.iter().map(TokenTree::to_string)).replace(' ', "")
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    text.strip_prefix(start)?.strip_suffix(end)
}
