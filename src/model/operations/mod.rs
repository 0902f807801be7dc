//! Abstract operations: conversion, comparison, objects, iterators and disposal (clause 7).

mod arithmetic;
pub(crate) mod big_int;
mod calling;
mod comparison;
mod conversion;
mod descriptors;
mod disposal;
mod elements;
mod enumeration;
mod grouping;
mod integers;
mod integrity;
mod iteration;
pub(crate) mod number;
mod numeric_text;
mod objects;
mod private_elements;
mod testing;

pub(crate) use arithmetic::*;
pub(crate) use comparison::*;
pub(crate) use conversion::*;
pub(crate) use descriptors::*;
pub(crate) use disposal::*;
pub(crate) use elements::*;
pub(crate) use enumeration::*;
pub(crate) use grouping::*;
pub(crate) use integrity::*;
pub(crate) use iteration::*;
pub(crate) use numeric_text::*;
pub(crate) use objects::*;
pub(crate) use private_elements::*;

pub(crate) use big_int::require_big_int_room;
pub(crate) use calling::*;
pub(crate) use integers::*;
pub(crate) use testing::*;
