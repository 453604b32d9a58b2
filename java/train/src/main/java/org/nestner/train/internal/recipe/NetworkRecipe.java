package org.nestner.train.internal.recipe;

/** The part of a recipe that belongs to one architecture. */
public sealed interface NetworkRecipe permits BiLstmRecipe, CompactRecipe, TransformerRecipe {}
