package org.nestner.internal.network;

import java.util.function.ObjIntConsumer;
import org.nestner.internal.backend.Workspace;

/** The workspaces that one batch may use. They are reset after it. */
public interface Workspaces {
  Workspace main();

  /** Runs some tasks side by side where threads are free, each with a workspace to itself. */
  void runTasks(int count, ObjIntConsumer<Workspace> task);
}
