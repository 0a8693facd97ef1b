// What TypeScript takes the AssemblyScript types of assembly/crowd/ for.

type i32 = number;
type f64 = number;
type Bodies = import("./columns").Columns;
