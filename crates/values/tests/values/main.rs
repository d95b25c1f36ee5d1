mod declarations;
mod depth;
mod limits;
