/// Declares a table of a scenario file: the struct, the description of its keys, and its reader.
/// A field's doc comment is its line of help.
macro_rules! table {
    ($(
        $(#[$meta:meta])*
        pub struct $table:ident as $noun:literal {
            $($(#[doc = $help:literal])+ $name:ident: $type:ty = $key:expr,)*
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        #[allow(dead_code, reason = "keys such as `include` do their work before the table is read")]
        pub struct $table {
            $($(#[doc = $help])+ pub $name: $type,)*
        }

        impl $table {
            pub fn keys() -> &'static [$crate::keys::Key] {
                use $crate::keys::Field;
                static KEYS: std::sync::LazyLock<Vec<$crate::keys::Key>> = std::sync::LazyLock::new(|| {
                    vec![$($key.describing(stringify!($name), <$type>::shape(), concat!($($help),+)),)*]
                });
                &KEYS
            }
        }

        impl $crate::keys::Field for $table {
            fn shape() -> $crate::keys::Shape {
                $crate::keys::Shape::Table(Self::keys, None)
            }

            fn read(
                node: &$crate::Node,
                key: &$crate::keys::Key,
                reader: &mut $crate::keys::Reader,
            ) -> Self {
                if !reader.expect_table(node, key) {
                    return reader.quietly(|reader| Self::read(&Default::default(), key, reader));
                }
                reader.refuse_unknown(node, $noun, &mut Self::keys().iter().map(|key| key.name));
                let mut keys = Self::keys().iter();
                Self { $($name: reader.field(node, keys.next().expect("a key for each field")),)* }
            }

            fn absent(key: &$crate::keys::Key, reader: &mut $crate::keys::Reader) -> Self {
                Self::read(&Default::default(), key, reader)
            }
        }
    )*};
}

/// Declares a choice among words. The first is what a scenario that cannot tell them apart gets.
macro_rules! choice {
    ($(
        $(#[$meta:meta])*
        pub enum $choice:ident { $first:ident = $first_word:literal $(, $variant:ident = $word:literal)* $(,)? }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $choice {
            #[default]
            $first,
            $($variant,)*
        }

        impl $choice {
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
            const WORDS: &[&str] = &[$first_word, $($word),*];
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(Self::WORDS[*self as usize])
            }
        }

        impl $crate::keys::Field for $choice {
            fn shape() -> $crate::keys::Shape {
                $crate::keys::Shape::Choice(Self::WORDS)
            }

            fn read(
                node: &$crate::Node,
                key: &$crate::keys::Key,
                reader: &mut $crate::keys::Reader,
            ) -> Self {
                Self::ALL[reader.choice(node, key, Self::WORDS)]
            }
        }
    )*};
}

pub(crate) use choice;
pub(crate) use table;
