//! One loader for every RON asset.

use std::marker::PhantomData;

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, io::Reader},
    prelude::*,
    reflect::GetTypeRegistration,
};
use runmap::limits::MAX_TEXT_BYTES;
use serde::de::DeserializeOwned;

/// Why a file was not taken.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Refusal(Box<dyn std::error::Error + Send + Sync>);

impl Refusal {
    pub fn of(error: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self(Box::new(error))
    }
}

pub(crate) trait RonAsset:
    Asset + FromReflect + GetTypeRegistration + DeserializeOwned
{
    const EXTENSION: &str;

    /// Refuses what reads well but cannot work.
    fn check(&self) -> Result<(), Refusal> {
        Ok(())
    }
}

#[derive(TypePath)]
struct RonLoader<A>(PhantomData<A>);

/// Adds an asset type and its loader, once, if the app has an asset server by now.
pub(crate) fn register<A: RonAsset>(app: &mut App) {
    if app.world().contains_resource::<AssetServer>()
        && !app.world().contains_resource::<Assets<A>>()
    {
        app.init_asset::<A>()
            .register_asset_reflect::<A>()
            .register_asset_loader(RonLoader::<A>(PhantomData));
    }
}

impl<A: RonAsset> AssetLoader for RonLoader<A> {
    type Asset = A;
    type Settings = ();
    type Error = Refusal;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<A, Refusal> {
        let mut bytes = Vec::new();
        reader.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes).await.map_err(Refusal::of)?;
        let asset: A = runmap::from_ron(bytes).map_err(Refusal::of)?;
        asset.check()?;
        Ok(asset)
    }

    fn extensions(&self) -> &[&str] {
        const { &[A::EXTENSION] }
    }
}
